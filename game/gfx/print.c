#include "gfx/print.h"

#include <epoxy/gl.h>

void print_load(Print *print, const uint8_t *pixels, int width, int height) {
    *print = (Print){.width = width, .height = height, .is_loaded = true};
    if (!pixels)
        return;
    offscreen_begin(&print->sheet, print->width, print->height, true);
    offscreen_end(&print->sheet);
    glBindTexture(GL_TEXTURE_2D, print->sheet.color);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, print->width, print->height, GL_RGBA, GL_UNSIGNED_BYTE,
                    pixels);
}

void print_draw(Print *print, Viewport place) {
    if (!print->sheet.framebuffer)
        return;
    GLint earlier;
    glGetIntegerv(GL_READ_FRAMEBUFFER_BINDING, &earlier);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, print->sheet.framebuffer);
    glBlitFramebuffer(0, 0, print->width, print->height, place.x, place.y + place.height,
                      place.x + place.width, place.y, GL_COLOR_BUFFER_BIT, GL_LINEAR);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, (GLuint)earlier);
}

void print_destroy(Print *print) {
    offscreen_destroy(&print->sheet);
}
