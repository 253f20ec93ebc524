#include "paint.h"

#include <ctype.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { GLYPH_SIDE = 5, GLYPH_STEP = GLYPH_SIDE + 1 };

// Row by row, from the top.
static const char *const GLYPHS[128] = {
    ['A'] = ".###. #...# ##### #...# #...#", ['B'] = "####. #...# ####. #...# ####.",
    ['C'] = ".#### #.... #.... #.... .####", ['D'] = "####. #...# #...# #...# ####.",
    ['E'] = "##### #.... ####. #.... #####", ['F'] = "##### #.... ####. #.... #....",
    ['G'] = ".#### #.... #..## #...# .####", ['H'] = "#...# #...# ##### #...# #...#",
    ['I'] = ".###. ..#.. ..#.. ..#.. .###.", ['J'] = "....# ....# ....# #...# .###.",
    ['K'] = "#...# #..#. ###.. #..#. #...#", ['L'] = "#.... #.... #.... #.... #####",
    ['M'] = "#...# ##.## #.#.# #...# #...#", ['N'] = "#...# ##..# #.#.# #..## #...#",
    ['O'] = ".###. #...# #...# #...# .###.", ['P'] = "####. #...# ####. #.... #....",
    ['Q'] = ".###. #...# #.#.# #..#. .##.#", ['R'] = "####. #...# ####. #..#. #...#",
    ['S'] = ".#### #.... .###. ....# ####.", ['T'] = "##### ..#.. ..#.. ..#.. ..#..",
    ['U'] = "#...# #...# #...# #...# .###.", ['V'] = "#...# #...# #...# .#.#. ..#..",
    ['W'] = "#...# #...# #.#.# ##.## #...#", ['X'] = "#...# .#.#. ..#.. .#.#. #...#",
    ['Y'] = "#...# .#.#. ..#.. ..#.. ..#..", ['Z'] = "##### ...#. ..#.. .#... #####",
    ['0'] = ".###. #...# #...# #...# .###.", ['1'] = "..#.. .##.. ..#.. ..#.. .###.",
    ['2'] = "####. ....# .###. #.... #####", ['3'] = "####. ....# .###. ....# ####.",
    ['4'] = "#..#. #..#. ##### ...#. ...#.", ['5'] = "##### #.... ####. ....# ####.",
    ['6'] = ".###. #.... ####. #...# .###.", ['7'] = "##### ....# ...#. ..#.. ..#..",
    ['8'] = ".###. #...# .###. #...# .###.", ['9'] = ".###. #...# .#### ....# .###.",
    ['.'] = "..... ..... ..... ..... ..#..", ['-'] = "..... ..... .###. ..... .....",
    [':'] = "..... ..#.. ..... ..#.. .....",
};

static int clamp(int value, int max) {
    return value < 0 ? 0 : value > max ? max : value;
}

void paint_box(ServerPicture picture, int left, int top, int width, int height, uint32_t color) {
    const uint8_t rgba[4] = {color >> 16, color >> 8, color, 0xff};
    const int right = clamp(left + width, picture.width);
    const int bottom = clamp(top + height, picture.height);
    for (int y = clamp(top, picture.height); y < bottom; y++) {
        uint8_t *row =
            picture.pixels + (size_t)(picture.height - 1 - y) * picture.width * sizeof rgba;
        for (int x = clamp(left, picture.width); x < right; x++)
            memcpy(row + x * sizeof rgba, rgba, sizeof rgba);
    }
}

void paint_disc(ServerPicture picture, int x, int y, int radius, uint32_t color) {
    for (int row = -radius; row <= radius; row++) {
        int half = (int)sqrtf((float)(radius * radius - row * row));
        paint_box(picture, x - half, y + row, 2 * half, 1, color);
    }
}

void paint_text(ServerPicture picture, int x, int y, int dot, uint32_t color, const char *format,
                ...) {
    char text[64];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    // On even pixels, so that the dots stay sharp at half size.
    int left = (x - ((int)strlen(text) * GLYPH_STEP - 1) * dot / 2) & ~1;
    const int top = (y - GLYPH_SIDE * dot / 2) & ~1;
    for (const char *c = text; *c; c++, left += GLYPH_STEP * dot) {
        const char *glyph = GLYPHS[toupper(*c & 0x7f)];
        for (int i = 0; glyph && glyph[i]; i++) {
            if (glyph[i] == '#')
                paint_box(picture, left + i % GLYPH_STEP * dot, top + i / GLYPH_STEP * dot, dot,
                          dot, color);
        }
    }
}
