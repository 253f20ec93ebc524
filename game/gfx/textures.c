// The textures of gpu.h.
#include "gfx/gpu.h"

#include <epoxy/gl.h>

// Where the picture is not premultiplied, clear pixels count for next to nothing in the colour.
static void average(const uint8_t *const from[4], bool premultiplied, uint8_t *to) {
    int sums[4] = {0}, total = 0;
    for (int i = 0; i < 4; i++) {
        int weight = premultiplied ? 1 : 1 + from[i][3];
        for (int channel = 0; channel < 3; channel++)
            sums[channel] += weight * from[i][channel];
        sums[3] += from[i][3];
        total += weight;
    }
    for (int channel = 0; channel < 3; channel++)
        to[channel] = (uint8_t)((sums[channel] + total / 2) / total);
    to[3] = (uint8_t)((sums[3] + 2) / 4);
}

// Halves the picture in place, again and again. glGenerateMipmap would have a software rasteriser
// compile shaders for half a second first.
static void upload_mipmaps(uint8_t *pixels, int width, int height, bool premultiplied) {
    GLint longest;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &longest);
    for (int level = 0;;) {
        if (width <= longest && height <= longest)
            glTexImage2D(GL_TEXTURE_2D, level++, GL_RGBA8, width, height, 0, GL_RGBA,
                         GL_UNSIGNED_BYTE, pixels);
        if (width == 1 && height == 1)
            return;
        size_t right = width > 1 ? 4 : 0, row = (size_t)width * 4, below = height > 1 ? row : 0;
        width = width > 1 ? width / 2 : 1;
        height = height > 1 ? height / 2 : 1;
        uint8_t *to = pixels;
        for (size_t y = 0; y < (size_t)height; y++) {
            for (size_t x = 0; x < (size_t)width; x++, to += 4) {
                const uint8_t *from = pixels + 2 * y * row + 8 * x;
                average((const uint8_t *[]){from, from + right, from + below, from + below + right},
                        premultiplied, to);
            }
        }
    }
}

static GLuint new_texture(GLint wrap) {
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wrap);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wrap);
    return texture;
}

GpuHandle gpu_texture(uint8_t *pixels, int width, int height, bool is_premultiplied,
                      Sampling sampling) {
    static const GLint WRAPS[WRAP_COUNT] = {GL_CLAMP_TO_EDGE, GL_REPEAT, GL_MIRRORED_REPEAT};
    GLuint texture = new_texture(WRAPS[sampling.across]);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, WRAPS[sampling.down]);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER,
                    sampling.is_blocky ? GL_NEAREST : GL_LINEAR);
    upload_mipmaps(pixels, width, height, is_premultiplied);
    return texture;
}

GpuHandle gpu_atlas(int side) {
    GLuint texture = new_texture(GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, side, side, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    return texture;
}

void gpu_fill_square(GpuHandle atlas, int x, int y, int side, const Color *pixels) {
    glBindTexture(GL_TEXTURE_2D, atlas);
    glTexSubImage2D(GL_TEXTURE_2D, 0, x, y, side, side, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
}

GpuHandle gpu_bordered_texture(const uint8_t *pixels, int width, int height, Color border) {
    GLuint texture = new_texture(GL_CLAMP_TO_BORDER);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    glGenerateMipmap(GL_TEXTURE_2D);
    const float color[] = {border.r / 255.0f, border.g / 255.0f, border.b / 255.0f, 1};
    glTexParameterfv(GL_TEXTURE_2D, GL_TEXTURE_BORDER_COLOR, color);
    return texture;
}

void gpu_bind_texture(int unit, GpuHandle texture) {
    glActiveTexture(GL_TEXTURE0 + (GLenum)unit);
    glBindTexture(GL_TEXTURE_2D, texture);
    glActiveTexture(GL_TEXTURE0);
}

void gpu_delete_texture(GpuHandle texture) {
    glDeleteTextures(1, &texture);
}

void gpu_bind_table(int unit, GpuHandle *texture, GpuHandle buffer) {
    if (!*texture)
        glGenTextures(1, texture);
    glActiveTexture(GL_TEXTURE0 + (GLenum)unit);
    glBindTexture(GL_TEXTURE_BUFFER, *texture);
    glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32F, buffer);
    glActiveTexture(GL_TEXTURE0);
}

int gpu_most_table_rows(void) {
    GLint most;
    glGetIntegerv(GL_MAX_TEXTURE_BUFFER_SIZE, &most);
    return most;
}
