#include "server/stream/packer.h"

const WireBytes *packer_pack(FramePacker *packer, PixelRows picture, int colors) {
    if (!packer->quantiser)
        packer->quantiser = quantiser_create();
    const PalettePicture *reduced = quantiser_reduce(packer->quantiser, picture, colors);
    return picture_encode_palette(&packer->encoder, reduced) ? &packer->encoder.png : NULL;
}

void packer_destroy(FramePacker *packer) {
    quantiser_destroy(packer->quantiser);
    picture_encoder_destroy(&packer->encoder);
    *packer = (FramePacker){0};
}
