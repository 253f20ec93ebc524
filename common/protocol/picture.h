// Pictures to PNG and back. The encoder is built for speed on flat-shaded scenes: no filter, and
// ISA-L's deflate inside libpng's container, or libpng's own fastest level where ISA-L is missing.
#pragma once

#include "protocol/codec.h"

// RGB, top row first. Starts zeroed, and keeps its memory for the next picture.
typedef struct {
    int width, height;
    // Laid out as PNG wants it, with a filter byte before each row, so encoding copies nothing.
    WireBytes scanlines;
} Picture;

// Sides are 1 to WIRE_MAX_PICTURE_SIDE. The pixels are then undefined.
void picture_resize(Picture *picture, int width, int height);
void picture_destroy(Picture *picture);

static inline int picture_stride(const Picture *picture) {
    return 1 + 3 * picture->width;
}

// The byte after a row's last pixel may be overwritten, so pixels can be stored as whole words.
static inline uint8_t *picture_row(const Picture *picture, int y) {
    return picture->scanlines.items + (size_t)y * picture_stride(picture) + 1;
}

// RGBA that someone else owns.
typedef struct {
    const uint8_t *top_row;
    ptrdiff_t stride; // negative where the bottom row comes first
    int width, height;
} PixelRows;

static inline const uint8_t *pixel_row(PixelRows picture, int y) {
    return picture.top_row + y * picture.stride;
}

// To RGB.
void picture_copy(Picture *picture, PixelRows from);

enum { PICTURE_MAX_COLORS = 256 };

// Starts zeroed.
typedef struct {
    int width, height;
    WireBytes scanlines; // for each row a zero, then each pixel's place in `colors`
    uint8_t colors[PICTURE_MAX_COLORS][3];
    int color_count;
} PalettePicture;

// Starts zeroed. It allocates only for a picture larger than any before.
typedef struct {
    WireBytes png; // the result
    WireBytes deflated;
    uint8_t *scratch; // libpng's and ISA-L's working memory
    size_t scratch_used;
} PictureEncoder;

bool picture_encode(PictureEncoder *encoder, Picture *picture);
bool picture_encode_palette(PictureEncoder *encoder, const PalettePicture *picture);
void picture_encoder_destroy(PictureEncoder *encoder);

// One picture by itself, from RGBA whose rows are `stride` bytes apart; that is negative where the
// bottom row comes first. The caller frees the list, which is empty on failure.
WireBytes picture_png_of_rgba(const uint8_t *top_row, int width, int height, ptrdiff_t stride);

// Takes any kind of PNG. Fails on a damaged one, or one over WIRE_MAX_PICTURE_SIDE.
bool picture_decode(Picture *picture, const uint8_t *png, size_t size);
