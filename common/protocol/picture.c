#include "protocol/picture.h"

#include <png.h>
#include <string.h>
#ifdef KOROKORO_HAVE_ISAL
#include <isa-l/igzip_lib.h>
#endif

enum { SCRATCH_SIZE = 1 << 20, SCRATCH_ALIGNMENT = 16 };

void picture_resize(Picture *picture, int width, int height) {
    picture->width = width;
    picture->height = height;
    picture->scanlines.count = picture_stride(picture) * height;
    LIST_RESERVE(picture->scanlines, picture->scanlines.count + 1);
}

void picture_copy(Picture *picture, PixelRows from) {
    picture_resize(picture, from.width, from.height);
    for (int y = 0; y < from.height; y++) {
        for (size_t x = 0; x < (size_t)from.width; x++)
            memcpy(picture_row(picture, y) + 3 * x, pixel_row(from, y) + 4 * x, 3);
    }
}

void picture_destroy(Picture *picture) {
    LIST_FREE(picture->scanlines);
}

// libpng cannot reuse its state for a second picture, so it is given memory that we can.
static void *take_scratch(png_structp png, png_alloc_size_t size) {
    PictureEncoder *encoder = png_get_mem_ptr(png);
    size = (size + SCRATCH_ALIGNMENT - 1) / SCRATCH_ALIGNMENT * SCRATCH_ALIGNMENT;
    if (size > SCRATCH_SIZE - encoder->scratch_used)
        return NULL;
    encoder->scratch_used += size;
    return encoder->scratch + encoder->scratch_used - size;
}

static void keep_scratch(png_structp png, void *block) {
    (void)png;
    (void)block;
}

static void append_output(png_structp png, png_bytep bytes, size_t size) {
    wire_append(png_get_io_ptr(png), bytes, size);
}

static void flush_nothing(png_structp png) {
    (void)png;
}

// Either kind of picture, with its filter bytes set.
typedef struct {
    int width, height;
    const WireBytes *scanlines;
    const PalettePicture *palette; // NULL for RGB
} Source;

#ifdef KOROKORO_HAVE_ISAL
static void write_pixels(png_structp png, PictureEncoder *encoder, const Source *picture) {
    // Noise is stored as it is, at five bytes more for each 64 kB.
    int size = picture->scanlines->count;
    LIST_RESERVE(encoder->deflated, size + size / 1000 + 1024);

    struct isal_zstream *stream = png_malloc(png, sizeof *stream);
    isal_deflate_stateless_init(stream);
    stream->level = 2;
    stream->level_buf_size = ISAL_DEF_LVL2_DEFAULT;
    stream->level_buf = png_malloc(png, stream->level_buf_size);
    stream->gzip_flag = IGZIP_ZLIB;
    stream->end_of_stream = 1;
    stream->next_in = picture->scanlines->items;
    stream->avail_in = (uint32_t)size;
    stream->next_out = encoder->deflated.items;
    stream->avail_out = (uint32_t)encoder->deflated.capacity;
    if (isal_deflate_stateless(stream) != COMP_OK)
        png_error(png, "ISA-L could not deflate the picture");

    // png_write_end would fail, as libpng has not seen any row.
    png_write_chunk(png, (png_const_bytep) "IDAT", encoder->deflated.items, stream->total_out);
    png_write_chunk(png, (png_const_bytep) "IEND", NULL, 0);
}
#else
static void write_pixels(png_structp png, PictureEncoder *encoder, const Source *picture) {
    (void)encoder;
    png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_NONE);
    png_set_compression_level(png, 1);
    size_t stride = (size_t)(picture->scanlines->count / picture->height);
    for (int y = 0; y < picture->height; y++)
        png_write_row(png, picture->scanlines->items + y * stride + 1);
    png_write_end(png, NULL);
}
#endif

static bool write_png(png_structp png, png_infop info, PictureEncoder *encoder,
                      const Source *picture) {
    if (setjmp(png_jmpbuf(png)))
        return false;
    png_set_write_fn(png, &encoder->png, append_output, flush_nothing);
    png_set_IHDR(png, info, (png_uint_32)picture->width, (png_uint_32)picture->height, 8,
                 picture->palette ? PNG_COLOR_TYPE_PALETTE : PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_BASE, PNG_FILTER_TYPE_BASE);
    if (picture->palette)
        png_set_PLTE(png, info, (png_const_colorp)picture->palette->colors,
                     picture->palette->color_count);
    png_write_info(png, info);
    write_pixels(png, encoder, picture);
    return true;
}

static bool encode(PictureEncoder *encoder, const Source *picture) {
    if (!encoder->scratch)
        encoder->scratch = memory_zeroed(SCRATCH_SIZE, 1);
    encoder->scratch_used = 0;
    encoder->png.count = 0;
    png_structp png = png_create_write_struct_2(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL, encoder,
                                                take_scratch, keep_scratch);
    png_infop info = png_create_info_struct(png);
    bool written = info && write_png(png, info, encoder, picture);
    png_destroy_write_struct(&png, &info);
    return written;
}

bool picture_encode(PictureEncoder *encoder, Picture *picture) {
    for (int y = 0; y < picture->height; y++)
        picture_row(picture, y)[-1] = PNG_FILTER_VALUE_NONE;
    return encode(encoder, &(Source){picture->width, picture->height, &picture->scanlines, NULL});
}

bool picture_encode_palette(PictureEncoder *encoder, const PalettePicture *picture) {
    return encode(encoder,
                  &(Source){picture->width, picture->height, &picture->scanlines, picture});
}

void picture_encoder_destroy(PictureEncoder *encoder) {
    LIST_FREE(encoder->png);
    LIST_FREE(encoder->deflated);
    free(encoder->scratch);
    encoder->scratch = NULL;
}

WireBytes picture_png_of_rgba(const uint8_t *top_row, int width, int height, ptrdiff_t stride) {
    Picture picture = {0};
    picture_resize(&picture, width, height);
    for (int y = 0; y < height; y++) {
        for (size_t x = 0; x < (size_t)width; x++)
            memcpy(picture_row(&picture, y) + 3 * x, top_row + y * stride + 4 * x, 3);
    }
    PictureEncoder encoder = {0};
    WireBytes png = {0};
    if (picture_encode(&encoder, &picture))
        wire_append(&png, encoder.png.items, (size_t)encoder.png.count);
    picture_encoder_destroy(&encoder);
    picture_destroy(&picture);
    return png;
}

bool picture_decode(Picture *picture, const uint8_t *png, size_t size) {
    png_image image = {.version = PNG_IMAGE_VERSION};
    bool decoded = png_image_begin_read_from_memory(&image, png, size) &&
                   image.width <= WIRE_MAX_PICTURE_SIDE && image.height <= WIRE_MAX_PICTURE_SIDE;
    if (decoded) {
        image.format = PNG_FORMAT_RGB;
        picture_resize(picture, (int)image.width, (int)image.height);
        decoded = png_image_finish_read(&image, &(png_color){0, 0, 0}, picture_row(picture, 0),
                                        picture_stride(picture), NULL);
    }
    png_image_free(&image);
    return decoded;
}
