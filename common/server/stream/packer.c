#include "server/stream/packer.h"

#include <math.h>
#include <string.h>

const WireBytes *packer_pack(FramePacker *packer, const Picture *picture, int colors) {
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

enum { PIXEL_SIZE = 4 };

// The two source pixels that stand for one of the result's, along one axis.
typedef struct {
    int first, second;
} Taps;

// Samples at a quarter and three quarters of the way across: an exact box filter at 2:1, a copy at
// 1:1, and the same cost at any ratio. It also makes few new colours, which keeps the PNG small.
static Taps find_taps(int index, int count, int margin, int crop_size) {
    return (Taps){margin + (4 * index + 1) * crop_size / (4 * count),
                  margin + (4 * index + 3) * crop_size / (4 * count)};
}

static uint32_t load_pixel(const uint8_t *row, int x) {
    uint32_t pixel;
    memcpy(&pixel, row + (size_t)x * PIXEL_SIZE, sizeof pixel);
    return pixel;
}

// Sums two channels at a time, each with a spare byte to carry into.
static uint32_t average(uint32_t a, uint32_t b, uint32_t c, uint32_t d) {
    const uint32_t mask = 0x00ff00ff, half = 0x00020002;
    uint32_t even = (a & mask) + (b & mask) + (c & mask) + (d & mask) + half;
    uint32_t odd = (a >> 8 & mask) + (b >> 8 & mask) + (c >> 8 & mask) + (d >> 8 & mask) + half;
    return (even >> 2 & mask) | (odd >> 2 & mask) << 8;
}

static int whole_pixels(double size) {
    return (int)fmax(1, round(size));
}

ServerFit scale_fit(ServerRegion whole, WireView view, float shrink) {
    double crop_scale = fmin((double)whole.width / view.width, (double)whole.height / view.height);
    double scale =
        shrink * fmin(fmin(1, crop_scale), WIRE_MAX_PICTURE_SIDE / fmax(view.width, view.height));
    int width = whole_pixels(view.width * crop_scale),
        height = whole_pixels(view.height * crop_scale);
    return (ServerFit){
        {whole.x + (whole.width - width) / 2, whole.y + (whole.height - height) / 2, width, height},
        whole_pixels(view.width * scale),
        whole_pixels(view.height * scale)};
}

ServerRegion scale_region(ServerPicture window, ServerRegion region) {
    bool is_inside = region.width > 0 && region.height > 0 &&
                     region.x + region.width <= window.width &&
                     region.y + region.height <= window.height;
    return is_inside ? region : (ServerRegion){0, 0, window.width, window.height};
}

void scale_to_view(ServerPicture window, ServerRegion region, WireView view, float shrink,
                   Picture *picture) {
    size_t stride = (size_t)window.width * PIXEL_SIZE;
    ServerFit fit = scale_fit(scale_region(window, region), view, shrink);
    int width = fit.width, height = fit.height;
    picture_resize(picture, width, height);

    Taps columns[WIRE_MAX_PICTURE_SIDE];
    for (int x = 0; x < width; x++)
        columns[x] = find_taps(x, width, fit.crop.x, fit.crop.width);
    for (int y = 0; y < height; y++) {
        Taps rows = find_taps(height - 1 - y, height, fit.crop.y, fit.crop.height);
        const uint8_t *lower = window.pixels + rows.first * stride;
        const uint8_t *upper = window.pixels + rows.second * stride;
        uint8_t *out = picture_row(picture, y);
        for (int x = 0; width == fit.crop.width && x < width; x++)
            memcpy(out + (size_t)3 * x, lower + (size_t)(columns[0].first + x) * PIXEL_SIZE,
                   PIXEL_SIZE);
        for (int x = 0; width != fit.crop.width && x < width; x++, out += 3) {
            Taps taps = columns[x];
            uint32_t pixel = average(load_pixel(lower, taps.first), load_pixel(lower, taps.second),
                                     load_pixel(upper, taps.first), load_pixel(upper, taps.second));
            memcpy(out, &pixel, sizeof pixel); // the next pixel overwrites the alpha
        }
    }
}
