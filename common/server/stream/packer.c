#include "server/stream/packer.h"

#include <math.h>
#include <string.h>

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

const WireBytes *packer_pack(FramePacker *packer, Picture *picture, int colors) {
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
static Taps find_taps(int index, int count, int crop_size, int source_size) {
    int margin = (source_size - crop_size) / 2;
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

void scale_to_view(ServerPicture window, ServerRegion region, WireView view, float shrink,
                   Picture *picture) {
    size_t stride = (size_t)window.width * PIXEL_SIZE;
    if (region.width > 0 && region.height > 0 && region.x + region.width <= window.width &&
        region.y + region.height <= window.height)
        window = (ServerPicture){window.pixels + region.y * stride + (size_t)region.x * PIXEL_SIZE,
                                 region.width, region.height};
    double crop_scale =
        fmin((double)window.width / view.width, (double)window.height / view.height);
    double scale =
        shrink * fmin(fmin(1, crop_scale), WIRE_MAX_PICTURE_SIDE / fmax(view.width, view.height));
    int crop_width = whole_pixels(view.width * crop_scale);
    int crop_height = whole_pixels(view.height * crop_scale);
    int width = whole_pixels(view.width * scale), height = whole_pixels(view.height * scale);
    picture_resize(picture, width, height);

    Taps columns[WIRE_MAX_PICTURE_SIDE];
    for (int x = 0; x < width; x++)
        columns[x] = find_taps(x, width, crop_width, window.width);
    for (int y = 0; y < height; y++) {
        Taps rows = find_taps(height - 1 - y, height, crop_height, window.height);
        const uint8_t *lower = window.pixels + rows.first * stride;
        const uint8_t *upper = window.pixels + rows.second * stride;
        uint8_t *out = picture_row(picture, y);
        for (int x = 0; width == crop_width && x < width; x++) // a party's views are not scaled
            memcpy(out + (size_t)3 * x, lower + (size_t)(columns[0].first + x) * PIXEL_SIZE,
                   PIXEL_SIZE);
        for (int x = 0; width != crop_width && x < width; x++, out += 3) {
            Taps taps = columns[x];
            uint32_t pixel = average(load_pixel(lower, taps.first), load_pixel(lower, taps.second),
                                     load_pixel(upper, taps.first), load_pixel(upper, taps.second));
            memcpy(out, &pixel, sizeof pixel); // the next pixel overwrites the alpha
        }
    }
}
