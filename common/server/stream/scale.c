#include "server/stream/scale.h"

#include <math.h>
#include <string.h>

enum { PIXEL_SIZE = 4 };

// The two source pixels that stand for one of the result's, along one axis.
typedef struct {
    int first, second;
} Taps;

// Samples at a quarter and three quarters of the way across: an exact box filter at 2:1, a copy at
// 1:1, and the same cost at any ratio. It also makes few new colours, which keeps the PNG small.
static Taps find_taps(int index, int count, int crop_size) {
    return (Taps){(4 * index + 1) * crop_size / (4 * count),
                  (4 * index + 3) * crop_size / (4 * count)};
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

// The usual case, in a loop that compilers turn into vector instructions.
static void halve_rows(const uint8_t *restrict upper, const uint8_t *restrict lower, int width,
                       uint32_t *restrict out) {
    for (int x = 0; x < width; x++)
        out[x] = average(load_pixel(upper, 2 * x), load_pixel(upper, 2 * x + 1),
                         load_pixel(lower, 2 * x), load_pixel(lower, 2 * x + 1));
}

PixelRows scale_to_view(ServerPicture window, ServerRegion region, WireView view, float shrink,
                        WireBytes *room) {
    ServerFit fit = scale_fit(scale_region(window, region), view, shrink);
    ptrdiff_t stride = (ptrdiff_t)window.width * PIXEL_SIZE;
    PixelRows crop = {window.pixels + (fit.crop.y + fit.crop.height - 1) * stride +
                          (ptrdiff_t)fit.crop.x * PIXEL_SIZE,
                      -stride, fit.crop.width, fit.crop.height};
    if (fit.width == crop.width && fit.height == crop.height)
        return crop;

    LIST_RESERVE(*room, PIXEL_SIZE * fit.width * fit.height);
    Taps columns[WIRE_MAX_PICTURE_SIDE] = {{0}};
    for (int x = 0; x < fit.width; x++)
        columns[x] = find_taps(x, fit.width, crop.width);
    for (int y = 0; y < fit.height; y++) {
        Taps rows = find_taps(y, fit.height, crop.height);
        const uint8_t *upper = pixel_row(crop, rows.first), *lower = pixel_row(crop, rows.second);
        uint32_t *out = (uint32_t *)room->items + (size_t)y * (size_t)fit.width;
        if (crop.width == 2 * fit.width) {
            halve_rows(upper, lower, fit.width, out);
            continue;
        }
        for (int x = 0; x < fit.width; x++)
            out[x] =
                average(load_pixel(upper, columns[x].first), load_pixel(upper, columns[x].second),
                        load_pixel(lower, columns[x].first), load_pixel(lower, columns[x].second));
    }
    return (PixelRows){room->items, (ptrdiff_t)PIXEL_SIZE * fit.width, fit.width, fit.height};
}
