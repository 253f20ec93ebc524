#include "gfx/offscreen.h"

#include <epoxy/gl.h>

static GLuint attach(int width, int height, bool is_color) {
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, is_color ? GL_RGBA8 : GL_DEPTH_COMPONENT24, width, height, 0,
                 is_color ? GL_RGBA : GL_DEPTH_COMPONENT,
                 is_color ? GL_UNSIGNED_BYTE : GL_UNSIGNED_INT, NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    if (!is_color)
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glFramebufferTexture2D(GL_FRAMEBUFFER, is_color ? GL_COLOR_ATTACHMENT0 : GL_DEPTH_ATTACHMENT,
                           GL_TEXTURE_2D, texture, 0);
    glBindTexture(GL_TEXTURE_2D, 0);
    return texture;
}

bool offscreen_begin(Offscreen *offscreen, int width, int height, bool has_color) {
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &offscreen->earlier);
    bool is_new = !offscreen->framebuffer;
    if (is_new)
        glGenFramebuffers(1, &offscreen->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, offscreen->framebuffer);
    if (!is_new)
        return true;
    offscreen->depth = attach(width, height, false);
    if (has_color) {
        offscreen->color = attach(width, height, true);
    } else {
        glDrawBuffer(GL_NONE);
        glReadBuffer(GL_NONE);
    }
    glClear(GL_DEPTH_BUFFER_BIT);
    return glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
}

void offscreen_read(int first_row, int width, int height, unsigned char *pixels) {
    glReadPixels(0, first_row, width, height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
}

void offscreen_end(const Offscreen *offscreen) {
    glBindFramebuffer(GL_FRAMEBUFFER, (GLuint)offscreen->earlier);
}

void offscreen_destroy(Offscreen *offscreen) {
    glDeleteFramebuffers(1, &offscreen->framebuffer);
    glDeleteTextures(1, &offscreen->color);
    glDeleteTextures(1, &offscreen->depth);
    *offscreen = (Offscreen){0};
}
