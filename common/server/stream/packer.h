// Turns a picture into the PNG that a phone is sent.
#pragma once

#include "protocol/picture.h"
#include "server/stream/quantise.h"

// Starts zeroed.
typedef struct {
    Quantiser *quantiser;
    PictureEncoder encoder;
} FramePacker;

// Each packer serves one stream, as its palette follows the pictures. Returns NULL on failure; the
// result lasts until the next call.
const WireBytes *packer_pack(FramePacker *packer, PixelRows picture, int colors);
void packer_destroy(FramePacker *packer);
