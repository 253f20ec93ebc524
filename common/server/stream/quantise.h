// Gives a picture a palette in a few milliseconds. It suits flat shading: large areas keep their
// exact colour, so that they do not flicker from frame to frame, and nothing is dithered, so that
// they still deflate well.
#pragma once

#include "protocol/picture.h"

typedef struct Quantiser Quantiser;

Quantiser *quantiser_create(void);
// Accepts NULL.
void quantiser_destroy(Quantiser *quantiser);

// The result lasts until the next call.
const PalettePicture *quantiser_reduce(Quantiser *quantiser, const Picture *picture,
                                       int most_colors);
