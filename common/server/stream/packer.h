// Turns a picture into the PNG that a phone is sent.
#pragma once

#include "protocol/picture.h"
#include "server/server.h"
#include "server/stream/quantise.h"

// Starts zeroed.
typedef struct {
    Quantiser *quantiser;
    PictureEncoder encoder;
} FramePacker;

// Each packer serves one stream, as its palette follows the pictures. Returns NULL on failure; the
// result lasts until the next call.
const WireBytes *packer_pack(FramePacker *packer, const Picture *picture, int colors);
void packer_destroy(FramePacker *packer);

// Cuts a phone's picture from the middle of the window's, or of its region of that.

// The result has the view's shape, and its size unless that would enlarge the window's pixels or
// pass WIRE_MAX_PICTURE_SIDE; that size is then multiplied by `shrink`.
ServerFit scale_fit(ServerRegion whole, WireView view, float shrink);
// The whole picture, where `region` is no part of it.
ServerRegion scale_region(ServerPicture window, ServerRegion region);
void scale_to_view(ServerPicture window, ServerRegion region, WireView view, float shrink,
                   Picture *picture);
