// Letters and emoji, drawn by FreeType at the exact size asked for and kept in one texture.
#pragma once

#include "gfx/fonts.h"

typedef struct Glyphs Glyphs;

typedef struct {
    int font;
    uint32_t index;
    int size_px;
    int atlas_x, atlas_y, width, height;
    int left, top; // from the pen, which is on the baseline
    bool coloured; // otherwise it is white
} Glyph;

// The fonts must outlive it.
Glyphs *glyphs_create(Fonts *fonts);
void glyphs_destroy(Glyphs *glyphs);

// Returns NULL once the texture is full: draw what is waiting, and clear it.
const Glyph *glyphs_find(Glyphs *glyphs, int font, uint32_t index, int size_px);
void glyphs_clear(Glyphs *glyphs);

void glyphs_bind(const Glyphs *glyphs);
