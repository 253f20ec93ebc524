// Colours in level files: "#rrggbb", "#rgb", or a name from assets/palette.json.
#pragma once

#include "level/name_table.h"
#include "space/color.h"

typedef struct {
    Document document;
    NameTable names;
} Palette;

bool palette_open(Palette *palette, Error *error);
void palette_close(Palette *palette);

Color palette_read(const Palette *palette, Node color, Color fallback);
