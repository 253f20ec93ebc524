#include "paint.h"

#include "files.h"
#include "picture.h"
#include "platform/libc.h"
#include "reply.h"

#include <string.h>

enum { PLENTY_OF_PIXELS = 64 << 20, SMALL_SIDE = 256 }; // past the first, pictures are kept small

typedef struct {
    PictureUse use;
    int image;
} SentPicture;

static LIST(SentPicture) sent_pictures;
static int longest_side = MODEL_PICTURE_SIDE;

static float to_linear(float srgb) {
    return srgb <= 0.04045f ? srgb / 12.92f : powf((srgb + 0.055f) / 1.055f, 2.4f);
}

static uint8_t to_srgb(float linear) {
    linear = fminf(fmaxf(linear, 0), 1);
    float srgb = linear <= 0.0031308f ? linear * 12.92f : 1.055f * powf(linear, 1 / 2.4f) - 0.055f;
    return (uint8_t)lroundf(srgb * 255);
}

vec3s paint_linear(vec3s srgb) {
    return v3(to_linear(srgb.x), to_linear(srgb.y), to_linear(srgb.z));
}

Color paint_color(vec3s linear) {
    return (Color){to_srgb(linear.x), to_srgb(linear.y), to_srgb(linear.z), 255};
}

MeshPaint paint_bare(bool has_own_colors) {
    float grey = has_own_colors ? 1 : to_linear(MODEL_BARE_GREY / 255.0f);
    return (MeshPaint){glms_vec3_broadcast(grey), MODEL_NO_IMAGE, 0, SAMPLING_TILED};
}

void paint_limit_pictures(int side) {
    longest_side = side;
}

bool paint_decode_file(const void *typed, Image *image, Error *why) {
    FileData data = {0};
    Path real;
    bool decoded =
        files_read_named(typed, &data, &real, why) &&
        picture_decode(data, paths_format("\"%s\"", (const char *)typed).text, image, why);
    free(data.bytes);
    return decoded;
}

static bool is_same_use(PictureUse a, PictureUse b) {
    return strcmp(a.key, b.key) == 0 && a.alpha_gain == b.alpha_gain &&
           a.sampling.across == b.sampling.across && a.sampling.down == b.sampling.down &&
           a.sampling.is_blocky == b.sampling.is_blocky;
}

static int send_picture(PictureUse use) {
    static int sent_count;
    static double sent_pixels;
    Image image = {0};
    Error why;
    if (!use.decode(use.source, &image, &why)) {
        reply_warning("%s; using the plain colour", why.text);
        return MODEL_NO_IMAGE;
    }
    uint8_t *pixels = (uint8_t *)image.rgba;
    for (size_t i = 0; use.alpha_gain != 1 && i < (size_t)image.width * (size_t)image.height; i++)
        pixels[4 * i + 3] = (uint8_t)glm_clamp((float)pixels[4 * i + 3] * use.alpha_gain, 0, 255);
    int side = sent_pixels < PLENTY_OF_PIXELS ? longest_side : (int)fmin(SMALL_SIDE, longest_side);
    picture_send(image, side);
    sent_pixels += fmin(image.width, side) * fmin(image.height, side);
    free(pixels);
    return sent_count++;
}

bool paint_add_picture(MeshPaint *paint, PictureUse use) {
    int index = 0;
    while (index < sent_pictures.count && !is_same_use(sent_pictures.items[index].use, use))
        index++;
    if (index == sent_pictures.count) {
        use.key = strdup(use.key);
        LIST_PUSH(sent_pictures, (SentPicture){use, send_picture(use)});
    }
    paint->image = sent_pictures.items[index].image;
    paint->sampling = use.sampling;
    return paint->image != MODEL_NO_IMAGE;
}
