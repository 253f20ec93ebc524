// The game's font, and after it every other on the system that adds a character, numbered from 0.
// Only a few are open at a time, and an open one holds no descriptor.
#pragma once

#include "core/error.h"

#include <freetype/freetype.h>
#include <stdint.h>

enum { FONT_NONE = -1 };

typedef struct Fonts Fonts;

// Returns NULL where the system has no font at all.
Fonts *fonts_create(Error *error);
void fonts_destroy(Fonts *fonts);

// The first that has all of these characters, or FONT_NONE.
int fonts_find(const Fonts *fonts, const uint32_t *characters, int count);
// The same for one character, among the fonts of coloured emoji.
int fonts_find_emoji(const Fonts *fonts, uint32_t character);

bool fonts_is_bold(const Fonts *fonts, int font);

// Sets it to that size or, where it is made of pictures, to theirs. The face lasts until the next
// call, and is NULL where its file has gone.
FT_Face fonts_face(Fonts *fonts, int number, int size_px);

// The number of a face from fonts_face.
int fonts_number(FT_Face face);
