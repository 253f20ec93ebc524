// Gives a stream of pictures a palette, through a table of colours. The palette changes a few
// entries at a time, and only where that helps plainly, so nothing flickers. It suits flat shading:
// large areas keep their exact colour, and nothing is dithered, so that they still deflate well.
#pragma once

#include "protocol/picture.h"

typedef struct Quantiser Quantiser;

Quantiser *quantiser_create(void);
// Accepts NULL.
void quantiser_destroy(Quantiser *quantiser);

// The result lasts until the next call.
const PalettePicture *quantiser_reduce(Quantiser *quantiser, PixelRows picture, int most_colors);
