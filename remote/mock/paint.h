// Flat shapes and block capitals on a picture. `y` counts from the top, as touches do, and colours
// are 0xRRGGBB. Whatever falls outside is left out.
#pragma once

#include "server/server.h"

void paint_box(ServerPicture picture, int left, int top, int width, int height, uint32_t color);
void paint_disc(ServerPicture picture, int x, int y, int radius, uint32_t color);

// Centred on (x, y). A letter is five dots each way; it knows A to Z, digits and `.-:`.
void paint_text(ServerPicture picture, int x, int y, int dot, uint32_t color, const char *format,
                ...) __attribute__((format(printf, 6, 7)));
