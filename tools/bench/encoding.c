#include "encoding.h"

#include "samples.h"
#include "server/stream/packer.h"

#include <png.h>

enum { ROUNDS = 3 };

// The simplified interface leaves the filters and the level of compression as libpng sets them.
static size_t encode_plainly(const Picture *picture, WireBytes *png) {
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)picture->width,
                       .height = (png_uint_32)picture->height,
                       .format = PNG_FORMAT_RGB};
    LIST_RESERVE(*png, WIRE_MAX_FRAME_SIZE);
    png_alloc_size_t size = WIRE_MAX_FRAME_SIZE;
    return png_image_write_to_memory(&image, png->items, &size, 0, picture_row(picture, 0),
                                     picture_stride(picture), NULL)
               ? size
               : 0;
}

bool encoding_measure(const Pngs *frames, Results *results, Error *error) {
    Picture picture = {0};
    PictureEncoder encoder = {0};
    WireBytes plain = {0};
    Measurements ours_ms = {0}, plain_ms = {0};
    double ours_kb = 0, plain_kb = 0;
    bool fine = frames->count > 0;
    for (int round = 0; round < ROUNDS && fine; round++) {
        double ours_us = 0, plain_us = 0;
        ours_kb = plain_kb = 0;
        LIST_EACH (frame, *frames) {
            fine = fine && picture_decode(&picture, frame->items, (size_t)frame->count);
            double began_us = samples_clock_us();
            fine = fine && picture_encode(&encoder, &picture);
            double between_us = samples_clock_us();
            size_t plain_size = fine ? encode_plainly(&picture, &plain) : 0;
            plain_us += samples_clock_us() - between_us;
            ours_us += between_us - began_us;
            fine = plain_size > 0;
            ours_kb += encoder.png.count / 1e3 / frames->count;
            plain_kb += (double)plain_size / 1e3 / frames->count;
        }
        samples_add(&ours_ms, ours_us / 1e3 / frames->count);
        samples_add(&plain_ms, plain_us / 1e3 / frames->count);
    }
    picture_destroy(&picture);
    picture_encoder_destroy(&encoder);
    LIST_FREE(plain);
    if (!fine)
        return error_set(error, "there were no full-size frames to encode: close other programs");
    LIST_PUSH(*results,
              (Result){"link.encode_time", "ms", samples_median(&ours_ms),
                       samples_median(&plain_ms), "libpng's defaults", .most_ratio = 1 / 12.0});
    LIST_PUSH(*results, (Result){"link.encode_size", "kB", ours_kb, plain_kb, "libpng's defaults",
                                 .most_ratio = 1.15});
    return true;
}

void encoding_shrink(Pngs *frames) {
    WireBytes pixels = {0};
    Picture picture = {0};
    PictureEncoder encoder = {0};
    LIST_EACH (frame, *frames) {
        png_image image = {.version = PNG_IMAGE_VERSION};
        if (!png_image_begin_read_from_memory(&image, frame->items, (size_t)frame->count))
            continue;
        int width = (int)image.width, height = (int)image.height;
        image.format = PNG_FORMAT_RGBA;
        LIST_RESERVE(pixels, 4 * width * height);
        png_image_finish_read(&image, NULL, pixels.items, -4 * width, NULL);
        scale_to_view((ServerPicture){pixels.items, width, height}, (ServerRegion){0},
                      (WireView){width, height, 0}, 0.75f, &picture);
        picture_encode(&encoder, &picture);
        frame->count = 0;
        wire_append(frame, encoder.png.items, (size_t)encoder.png.count);
    }
    LIST_FREE(pixels);
    picture_destroy(&picture);
    picture_encoder_destroy(&encoder);
}
