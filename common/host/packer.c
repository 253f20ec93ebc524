#include "host/packer.h"

// 29 Mbit/s at 30 frames a second. A view of more than 640x360 is allowed that much more.
static const double BUSY_BYTES = 120e3, USUAL_PIXELS = 640 * 360;
// Past twice that, the palette would delay every frame; a link that needs one still gets it.
static const double MOST_VIEWS = 2;
// Twice as many colours take nearly twice as long to choose.
enum { BUSY_COLORS = 128 };

static bool is_busy(const Picture *picture, const WireBytes *png) {
    double views = picture->width * picture->height / USUAL_PIXELS;
    return views <= MOST_VIEWS && png->count > BUSY_BYTES && png->count > BUSY_BYTES * views;
}

const WireBytes *packer_pack(Packer *packer, Picture *picture, int colors) {
    const WireBytes *png = &packer->encoder.png;
    if (!colors) {
        if (!picture_encode(&packer->encoder, picture))
            return NULL;
        if (!is_busy(picture, png))
            return png;
        colors = BUSY_COLORS;
    }
    if (!packer->quantiser)
        packer->quantiser = quantiser_create();
    const PalettePicture *reduced = quantiser_reduce(packer->quantiser, picture, colors);
    return picture_encode_palette(&packer->encoder, reduced) ? png : NULL;
}

void packer_destroy(Packer *packer) {
    quantiser_destroy(packer->quantiser);
    picture_encoder_destroy(&packer->encoder);
    *packer = (Packer){0};
}
