// Letters, drawn by SDL2_ttf at the exact size asked for and kept in one texture.
#pragma once

#include "base/error.h"

#include <stdint.h>

typedef struct Glyphs Glyphs;

typedef struct {
    uint32_t codepoint;
    int size_px;
    int atlas_x, atlas_y, width, height;
    int left, top; // from the pen, which is on the baseline
    int advance;
} Glyph;

// Returns NULL where the system has no font at all.
Glyphs *glyphs_create(Error *error);
void glyphs_destroy(Glyphs *glyphs);

// Takes the next character of UTF-8 text and moves `text` past it.
Glyph glyphs_next(Glyphs *glyphs, const char **text, int size_px);

// Call between frames: once the texture is full, it starts again.
void glyphs_tidy(Glyphs *glyphs);

void glyphs_bind(const Glyphs *glyphs);
