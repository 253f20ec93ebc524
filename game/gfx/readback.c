#include "gfx/readback.h"

#include <epoxy/gl.h>

// Binds it for drawing, with at least that much room.
static GLuint bind_stage(Readback *readback, int turn, int width, int height) {
    int *size = readback->sizes[turn];
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, readback->framebuffers[turn]);
    if (width > size[0] || height > size[1]) {
        size[0] = width > size[0] ? width : size[0];
        size[1] = height > size[1] ? height : size[1];
        glBindRenderbuffer(GL_RENDERBUFFER, readback->renderbuffers[turn]);
        glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, size[0], size[1]);
        glFramebufferRenderbuffer(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER,
                                  readback->renderbuffers[turn]);
    }
    return readback->framebuffers[turn];
}

// A linear filter takes in every pixel only down to half the size, so it goes by halves.
static void read_cut(Readback *readback, GLuint source, ReadbackCut cut, uintptr_t pixels) {
    Viewport from = cut.from;
    for (int turn = 0; from.width != cut.to.width || from.height != cut.to.height; turn ^= 1) {
        int width = (int)fmax(ceil(from.width / 2.0), cut.to.width),
            height = (int)fmax(ceil(from.height / 2.0), cut.to.height);
        glBindFramebuffer(GL_READ_FRAMEBUFFER, source);
        source = bind_stage(readback, turn, width, height);
        glBlitFramebuffer(from.x, from.y, from.x + from.width, from.y + from.height, 0, 0, width,
                          height, GL_COLOR_BUFFER_BIT, GL_LINEAR);
        from = (Viewport){0, 0, width, height};
    }
    glBindFramebuffer(GL_READ_FRAMEBUFFER, source);
    size_t offset = 4 * ((size_t)cut.to.y * (size_t)readback->width + (size_t)cut.to.x);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): it is an offset where a buffer is bound
    void *to = (void *)(pixels + offset);
    glReadPixels(from.x, from.y, from.width, from.height, GL_RGBA, GL_UNSIGNED_BYTE, to);
}

void readback_now(Readback *readback, const RenderTarget *target, const ReadbackCut *cuts,
                  int count, int width, int height, uint8_t *pixels) {
    if (!readback->framebuffers[0]) {
        glGenFramebuffers(2, readback->framebuffers);
        glGenRenderbuffers(2, readback->renderbuffers);
    }
    readback->width = width;
    readback->height = height;
    readback->bytes += 4 * (int64_t)width * height;
    glPixelStorei(GL_PACK_ROW_LENGTH, width);
    for (int i = 0; i < count; i++)
        read_cut(readback, target->smooth ? target->framebuffers[1] : 0, cuts[i],
                 (uintptr_t)pixels);
    glPixelStorei(GL_PACK_ROW_LENGTH, 0);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

void readback_start(Readback *readback, const RenderTarget *target, const ReadbackCut *cuts,
                    int count, int width, int height) {
    if (!readback->buffer)
        glGenBuffers(1, &readback->buffer);
    size_t size = 4 * (size_t)width * (size_t)height;
    glBindBuffer(GL_PIXEL_PACK_BUFFER, readback->buffer);
    if (size > readback->room)
        glBufferData(GL_PIXEL_PACK_BUFFER, (GLsizeiptr)(readback->room = size), NULL,
                     GL_STREAM_READ);
    readback_now(readback, target, cuts, count, width, height, NULL);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    readback->fence = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
}

bool readback_is_ready(const Readback *readback, double wait_s) {
    return readback->fence && glClientWaitSync(readback->fence, GL_SYNC_FLUSH_COMMANDS_BIT,
                                               (GLuint64)(1e9 * wait_s)) != GL_TIMEOUT_EXPIRED;
}

void readback_finish(Readback *readback, uint8_t *pixels) {
    glBindBuffer(GL_PIXEL_PACK_BUFFER, readback->buffer);
    glGetBufferSubData(GL_PIXEL_PACK_BUFFER, 0, 4 * (GLsizeiptr)readback->width * readback->height,
                       pixels);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    glDeleteSync(readback->fence);
    readback->fence = NULL;
}

void readback_destroy(Readback *readback) {
    if (!readback->framebuffers[0])
        return;
    glDeleteSync(readback->fence);
    glDeleteBuffers(1, &readback->buffer);
    glDeleteFramebuffers(2, readback->framebuffers);
    glDeleteRenderbuffers(2, readback->renderbuffers);
    *readback = (Readback){0};
}
