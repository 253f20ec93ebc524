// Sets a line of UTF-8 in any script: a font for each word, letters joined and marks placed, and
// right-to-left runs turned round. Lengths are in ems, so a line serves at any size.
#pragma once

#include "core/memory.h"
#include "gfx/fonts.h"

typedef struct {
    int font;       // FONT_NONE for a character that no font has
    uint32_t glyph; // in that font; with none, the character
    float x, y;     // from the line's left end, and down from its baseline
} Sort;

#define TYPESET_MISSING_WIDTH 0.8f

typedef struct {
    LIST(Sort) sorts; // from left to right
    float width;
} TextLine;

typedef struct Typesetter Typesetter;

// The fonts must outlive it.
Typesetter *typeset_create(Fonts *fonts);
void typeset_destroy(Typesetter *typesetter);

// The line lasts until the next call. It allocates only for text beyond Latin-1 that is not among
// the last few dozen such.
const TextLine *typeset_line(Typesetter *typesetter, const char *text);
