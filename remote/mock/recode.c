#include "recode.h"

#include "protocol/picture.h"

#include <png.h>

enum { PALETTE_SIZE = 256, MAX_PIXEL_BYTES = 6 };

const char *const RECODING_NAMES[] = {"usual", "filtered", "palette",    "grey",
                                      "rgba",  "16-bit",   "interlaced", "stored",
                                      "odd",   "pixel",    NULL};

typedef struct {
    int color_type, bits;
    int filters;
    bool interlaced, stored;
    int shrink; // each side is divided by this, and made odd
} PngFormat;

static const PngFormat FORMATS[] = {
    [RECODE_FILTERED] = {PNG_COLOR_TYPE_RGB, 8, .filters = PNG_ALL_FILTERS},
    [RECODE_PALETTE] = {PNG_COLOR_TYPE_PALETTE, .bits = 8},
    [RECODE_GREY] = {PNG_COLOR_TYPE_GRAY, .bits = 8},
    [RECODE_RGBA] = {PNG_COLOR_TYPE_RGBA, .bits = 8},
    [RECODE_DEEP] = {PNG_COLOR_TYPE_RGB, .bits = 16},
    [RECODE_INTERLACED] = {PNG_COLOR_TYPE_RGB, 8, .interlaced = true},
    [RECODE_STORED] = {PNG_COLOR_TYPE_RGB, 8, .stored = true},
    [RECODE_ODD] = {PNG_COLOR_TYPE_RGB, 8, .shrink = 3},
    [RECODE_PIXEL] = {PNG_COLOR_TYPE_RGB, 8, .shrink = WIRE_MAX_PICTURE_SIDE},
};

static void collect(png_structp png, png_bytep bytes, size_t size) {
    wire_append(png_get_io_ptr(png), bytes, size);
}

// Three bits of red, three of green and two of blue.
static void set_palette(png_structp png, png_infop info) {
    png_color colors[PALETTE_SIZE];
    for (int i = 0; i < PALETTE_SIZE; i++)
        colors[i] = (png_color){(i >> 5) * 255 / 7, (i >> 2 & 7) * 255 / 7, (i & 3) * 255 / 3};
    png_set_PLTE(png, info, colors, PALETTE_SIZE);
}

static uint8_t *put_pixel(const PngFormat *format, const uint8_t rgb[3], uint8_t *at) {
    if (format->color_type == PNG_COLOR_TYPE_PALETTE) {
        *at++ = (rgb[0] & 0xe0) | (rgb[1] >> 5) << 2 | rgb[2] >> 6;
    } else if (format->color_type == PNG_COLOR_TYPE_GRAY) {
        *at++ = (rgb[0] + 2 * rgb[1] + rgb[2]) / 4;
    } else {
        for (int i = 0; i < 3 * format->bits / 8; i++)
            *at++ = rgb[i * 8 / format->bits];
        if (format->color_type == PNG_COLOR_TYPE_RGBA)
            *at++ = 0xff;
    }
    return at;
}

static int side_of(const PngFormat *format, int side) {
    return format->shrink ? (side / format->shrink) | 1 : side;
}

static void write_image(png_structp png, png_infop info, const PngFormat *format,
                        const Picture *picture) {
    const int width = side_of(format, picture->width), height = side_of(format, picture->height);
    png_set_IHDR(png, info, (png_uint_32)width, (png_uint_32)height, format->bits,
                 format->color_type, format->interlaced ? PNG_INTERLACE_ADAM7 : PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_BASE, PNG_FILTER_TYPE_BASE);
    if (format->color_type == PNG_COLOR_TYPE_PALETTE)
        set_palette(png, info);
    // Without it, libpng's simple reader takes 16 bits for linear light.
    png_set_sRGB(png, info, PNG_sRGB_INTENT_PERCEPTUAL);
    png_set_filter(png, PNG_FILTER_TYPE_BASE, format->filters ? format->filters : PNG_FILTER_NONE);
    png_set_compression_level(png, format->stored ? 0 : 1);
    png_write_info(png, info);
    uint8_t row[WIRE_MAX_PICTURE_SIDE * MAX_PIXEL_BYTES];
    for (int passes = png_set_interlace_handling(png); passes > 0; passes--) {
        for (int y = 0; y < height; y++) {
            const uint8_t *source = picture_row(picture, y * picture->height / height);
            uint8_t *at = row;
            for (int x = 0; x < width; x++)
                at = put_pixel(format, source + 3 * (x * picture->width / width), at);
            png_write_row(png, row);
        }
    }
    png_write_end(png, NULL);
}

static bool try_writing(png_structp png, png_infop info, const PngFormat *format,
                        const Picture *picture) {
    if (setjmp(png_jmpbuf(png)))
        return false;
    write_image(png, info, format, picture);
    return true;
}

bool recode_png(Recoding recoding, const uint8_t *png, size_t size, WireBytes *result) {
    Picture picture = {0};
    png_structp writer = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(writer);
    png_set_write_fn(writer, result, collect, NULL);
    bool written = info && picture_decode(&picture, png, size) &&
                   try_writing(writer, info, &FORMATS[recoding], &picture);
    png_destroy_write_struct(&writer, &info);
    picture_destroy(&picture);
    return written;
}
