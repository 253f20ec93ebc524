#include "gfx/target.h"

#include "core/memory.h"

#include <epoxy/gl.h>
#include <string.h>

enum { SAMPLES = 4 }; // the most that OpenGL 3.3 promises

const char *target_renderer_name(void) {
    return (const char *)glGetString(GL_RENDERER);
}

bool target_is_software(void) {
    static const char *const NAMES[] = {"llvmpipe", "softpipe", "SWR", "SwiftShader", "Software"};
    for (int i = 0; i < COUNT_OF(NAMES); i++) {
        if (strstr(target_renderer_name(), NAMES[i]))
            return true;
    }
    return false;
}

static void attach(const RenderTarget *target, int index, int samples, GLenum format,
                   GLenum attachment) {
    glBindRenderbuffer(GL_RENDERBUFFER, target->renderbuffers[index]);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, target->width,
                                     target->height);
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffers[samples == 0]);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER,
                              target->renderbuffers[index]);
}

void target_begin(RenderTarget *target, int width, int height) {
    bool resized = width != target->width || height != target->height;
    target->width = width;
    target->height = height;
    if (!target->smooth)
        return;
    if (resized) {
        target_destroy(target);
        glGenFramebuffers(2, target->framebuffers);
        glGenRenderbuffers(3, target->renderbuffers);
        attach(target, 0, SAMPLES, GL_RGBA8, GL_COLOR_ATTACHMENT0);
        attach(target, 1, SAMPLES, GL_DEPTH_COMPONENT24, GL_DEPTH_ATTACHMENT);
        attach(target, 2, 0, GL_RGBA8, GL_COLOR_ATTACHMENT0);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffers[0]);
}

static void copy(const RenderTarget *target, GLuint from, GLuint to) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
    glBlitFramebuffer(0, 0, target->width, target->height, 0, 0, target->width, target->height,
                      GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

void target_finish(const RenderTarget *target) {
    if (target->smooth) {
        copy(target, target->framebuffers[0], target->framebuffers[1]);
        copy(target, target->framebuffers[1], 0);

        glBindFramebuffer(GL_FRAMEBUFFER, 0);
        glClear(GL_DEPTH_BUFFER_BIT); // the HUD's miniatures need the window's own
    }
}

float target_depth_at(int x, int y) {
    float depth = 1;
    glReadPixels(x, y, 1, 1, GL_DEPTH_COMPONENT, GL_FLOAT, &depth);
    return depth;
}

void target_destroy(RenderTarget *target) {
    if (target->framebuffers[0]) {
        glDeleteFramebuffers(2, target->framebuffers);
        glDeleteRenderbuffers(3, target->renderbuffers);
    }
    target->framebuffers[0] = 0;
}
