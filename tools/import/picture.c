#include "picture.h"

#include "allowance.h"
#include "reply.h"

#include <stb_image.h>
#include <string.h>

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

bool picture_measure(FileData data, const char *name, Image *image, Error *why) {
    // stb_image does not tell the size of a PNG that it finds too large itself.
    if (is_png(data) && memcmp(data.bytes + 12, "IHDR", 4) == 0)
        check_size(name, big_endian(data.bytes + 16), big_endian(data.bytes + 20));
    *image = (Image){0};
    if (stbi_info_from_memory((const stbi_uc *)data.bytes, (int)data.size, &image->width,
                              &image->height, NULL)) {
        image->height = abs(image->height); // below 0 in a BMP that starts at the top
        check_size(name, image->width, image->height);
        if (image->width > 0 && image->height > 0)
            return true;
    }
    if (is_png(data) || is_jpeg(data))
        return say_damaged(name, why);
    return error_set(why, "%s is not a picture that can be read: save it as PNG or JPEG", name);
}

bool picture_decode(FileData data, const char *name, Image *image, Error *why) {
    if (!picture_measure(data, name, image, why))
        return false;
    allowance_add_time_for((size_t)image->width * (size_t)image->height);
    image->rgba = stbi_load_from_memory((const stbi_uc *)data.bytes, (int)data.size, &image->width,
                                        &image->height, NULL, 4);
    if (!image->rgba && stbi_failure_reason() && strcmp(stbi_failure_reason(), "outofmem") == 0)
        return error_set(why, "%s takes too much memory: scale it down", name);
    return image->rgba || say_damaged(name, why);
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
