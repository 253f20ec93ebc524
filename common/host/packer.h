// Turns a picture into the PNG that a phone is sent.
#pragma once

#include "host/quantise.h"

// Starts zeroed.
typedef struct {
    Quantiser *quantiser;
    PictureEncoder encoder;
} Packer;

// With zero `colors` it is exact RGB, unless the picture is so busy that it would crowd a wireless
// link: that gets a palette. Returns NULL on failure; the result lasts until the next call.
const WireBytes *packer_pack(Packer *packer, Picture *picture, int colors);

void packer_destroy(Packer *packer);
