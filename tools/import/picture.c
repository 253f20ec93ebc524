#include "picture.h"

#include "allowance.h"
#include "reply.h"
#include "svg.h"

#include <avif/avif.h>
#include <stb_image.h>
#include <string.h>
#include <webp/decode.h>

static bool is_png(FileData data) {
    enum { PNG_SIZE_END = 24 };
    return data.size >= PNG_SIZE_END && memcmp(data.bytes, "\x89PNG", 4) == 0;
}

static bool is_jpeg(FileData data) {
    return data.size >= 3 && memcmp(data.bytes, "\xff\xd8\xff", 3) == 0;
}

static void check_size(const char *name, int64_t width, int64_t height) {
    if (width > IMAGE_MAX_SIDE || height > IMAGE_MAX_SIDE)
        reply_refuse("%s is %lldx%lld, over the limit of %d a side: scale it down", name,
                     (long long)width, (long long)height, IMAGE_MAX_SIDE);
}

static int64_t big_endian(const char *bytes) {
    const uint8_t *b = (const uint8_t *)bytes;
    return (int64_t)b[0] << 24 | b[1] << 16 | b[2] << 8 | b[3];
}

static bool say_damaged(const char *name, Error *why) {
    return error_set(why, "%s is damaged or cut short: save it again", name);
}

static bool is_webp(FileData data) {
    return data.size >= 12 && memcmp(data.bytes, "RIFF", 4) == 0 &&
           memcmp(data.bytes + 8, "WEBP", 4) == 0;
}

static bool is_avif(FileData data) {
    return avifPeekCompatibleFileType(&(avifROData){(const uint8_t *)data.bytes, data.size});
}

// Each of these reads the size, and the pixels too where they are wanted.
static bool read_webp(FileData data, const char *name, bool wants_pixels, Image *image,
                      Error *why) {
    WebPBitstreamFeatures features;
    if (WebPGetFeatures((const uint8_t *)data.bytes, data.size, &features) != VP8_STATUS_OK)
        return say_damaged(name, why);
    if (features.has_animation)
        return error_set(why, "%s is a moving WebP, which cannot be read: save one frame as PNG",
                         name);
    *image = (Image){features.width, features.height, NULL};
    if (!wants_pixels)
        return true;
    size_t row = 4 * (size_t)image->width;
    uint8_t *pixels = memory_zeroed((size_t)image->height, row);
    image->rgba = pixels;
    return WebPDecodeRGBAInto((const uint8_t *)data.bytes, data.size, pixels,
                              row * (size_t)image->height, (int)row) ||
           say_damaged(name, why);
}

static bool read_avif(FileData data, const char *name, bool wants_pixels, Image *image,
                      Error *why) {
    avifDecoder *decoder = avifDecoderCreate();
    decoder->strictFlags = AVIF_STRICT_DISABLED;
    avifDecoderSetIOMemory(decoder, (const uint8_t *)data.bytes, data.size);
    avifResult result = avifDecoderParse(decoder);
    if (result == AVIF_RESULT_OK && wants_pixels)
        result = avifDecoderNextImage(decoder);
    if (result == AVIF_RESULT_OK)
        *image = (Image){(int)decoder->image->width, (int)decoder->image->height, NULL};
    if (result == AVIF_RESULT_OK && wants_pixels) {
        avifRGBImage rgb;
        avifRGBImageSetDefaults(&rgb, decoder->image);
        rgb.depth = 8;
        rgb.rowBytes = 4 * rgb.width;
        image->rgba = rgb.pixels = memory_zeroed(rgb.height, rgb.rowBytes);
        result = avifImageYUVToRGB(decoder->image, &rgb);
    }
    avifDecoderDestroy(decoder);
    return result == AVIF_RESULT_OK ||
           error_set(why, "%s cannot be read as AVIF (%s): save it as PNG", name,
                     avifResultToString(result));
}

static bool say_unread(FileData data, const char *name, Error *why) {
    static const char *const SIGNS[][2] = {
        {"\xabKTX 20", "KTX2"}, {"\xabKTX 11", "KTX"}, {"DDS ", "DDS"}, {"II*", "TIFF"},
        {"v/1\1", "OpenEXR"},   {"%PDF", "PDF"},       {"%!PS", "EPS"}};
    for (int i = 0; i < COUNT_OF(SIGNS); i++) {
        if (data.size >= strlen(SIGNS[i][0]) &&
            memcmp(data.bytes, SIGNS[i][0], strlen(SIGNS[i][0])) == 0)
            return error_set(why, "%s is %s, which cannot be read: save it as PNG, JPEG or WebP",
                             name, SIGNS[i][1]);
    }
    if (is_png(data))
        return say_damaged(name, why);
    return error_set(why, "%s is %s that can be read: save it as PNG or JPEG", name,
                     is_jpeg(data) ? "cut short, or is not a sort of JPEG" : "not a picture");
}

static bool read_with_stb(FileData data, const char *name, bool wants_pixels, Image *image,
                          Error *why) {
    const stbi_uc *bytes = (const stbi_uc *)data.bytes;
    // stb_image does not tell the size of a PNG that it finds too large itself.
    if (is_png(data) && memcmp(data.bytes + 12, "IHDR", 4) == 0)
        check_size(name, big_endian(data.bytes + 16), big_endian(data.bytes + 20));
    if (!wants_pixels) {
        bool is_known =
            stbi_info_from_memory(bytes, (int)data.size, &image->width, &image->height, NULL);
        image->height = abs(image->height); // below 0 in a BMP that starts at the top
        return (is_known && image->width > 0 && image->height > 0) || say_unread(data, name, why);
    }
    image->rgba =
        stbi_load_from_memory(bytes, (int)data.size, &image->width, &image->height, NULL, 4);
    if (!image->rgba && stbi_failure_reason() && strcmp(stbi_failure_reason(), "outofmem") == 0)
        return error_set(why, "%s takes too much memory: scale it down", name);
    return image->rgba || say_unread(data, name, why);
}

static bool read_any(FileData data, const char *name, bool wants_pixels, Image *image, Error *why) {
    *image = (Image){0};
    return (is_webp(data)      ? read_webp
            : is_avif(data)    ? read_avif
            : svg_is_one(data) ? svg_read
                               : read_with_stb)(data, name, wants_pixels, image, why);
}

bool picture_measure(FileData data, const char *name, Image *image, Error *why) {
    if (!read_any(data, name, false, image, why))
        return false;
    check_size(name, image->width, image->height);
    return true;
}

bool picture_decode(FileData data, const char *name, Image *image, Error *why) {
    if (!picture_measure(data, name, image, why))
        return false;
    allowance_add_time_for((size_t)image->width * (size_t)image->height);
    return read_any(data, name, true, image, why);
}

// Weighted by alpha, so that the colour of what is clear does not seep into edges.
static void average(Image from, int left, int top, int right, int bottom, uint8_t *to) {
    uint64_t sums[4] = {0}, weight = 0;
    for (int y = top; y < bottom; y++) {
        for (int x = left; x < right; x++) {
            const uint8_t *pixel = from.rgba + ((size_t)y * from.width + x) * 4;
            unsigned share = pixel[3] * 256u + 1; // a wholly clear patch still keeps its colour
            for (int c = 0; c < 3; c++)
                sums[c] += pixel[c] * share;
            sums[3] += pixel[3];
            weight += share;
        }
    }
    uint64_t count = (uint64_t)(right - left) * (uint64_t)(bottom - top);
    for (int c = 0; c < 4 && weight; c++)
        to[c] = (uint8_t)(c < 3 ? (sums[c] + weight / 2) / weight : (sums[c] + count / 2) / count);
}

void picture_send(Image image, int longest_side) {
    double scale = fmin(1, longest_side / fmax(image.width, image.height));
    int width = (int)fmax(1, round(image.width * scale));
    int height = (int)fmax(1, round(image.height * scale));
    uint8_t *scaled = scale < 1 ? memory_zeroed((size_t)width * height, 4) : NULL;
    for (int y = 0; scaled && y < height; y++) {
        for (int x = 0; x < width; x++)
            average(image, x * image.width / width, y * image.height / height,
                    (x + 1) * image.width / width, (y + 1) * image.height / height,
                    scaled + ((size_t)y * width + x) * 4);
    }
    reply_number(IMPORT_REPLY_IMAGE);
    reply_number(width);
    reply_number(height);
    reply_list(scaled ? scaled : image.rgba, width * height, 4);
    free(scaled);
}
