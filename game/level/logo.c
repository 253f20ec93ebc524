#include "level/logo.h"

#include <math.h>
#include <stdlib.h>

enum { LONGEST_SIDE = 1024, MARGIN_PX = 2 };

static const struct {
    int light, dark;    // too near to white, or to the night, to be seen on it
    int same;           // a JPEG's noise is within this of the ground
    float worth_seeing; // share of the outline
} TUNING = {.light = 195, .dark = 75, .same = 24, .worth_seeing = 0.15f};

static const Color DAY = {255, 255, 255, 255}, DUSK = {124, 140, 164, 255},
                   NIGHT = {30, 34, 52, 255};

typedef struct {
    int left, top, right, bottom; // all inside
} Frame;

// Beyond the edge is more of the edge.
static Color pixel_at(Image image, int x, int y) {
    x = x < 0 ? 0 : x < image.width ? x : image.width - 1;
    y = y < 0 ? 0 : y < image.height ? y : image.height - 1;
    const uint8_t *pixel = image.rgba + 4 * ((size_t)y * image.width + x);
    return (Color){pixel[0], pixel[1], pixel[2], pixel[3]};
}

static bool is_like(Color a, Color b) {
    return abs(a.r - b.r) <= TUNING.same && abs(a.g - b.g) <= TUNING.same &&
           abs(a.b - b.b) <= TUNING.same;
}

static bool is_outline(Image image, int x, int y, int half) {
    return pixel_at(image, x, y).a >= half &&
           (pixel_at(image, x - 1, y).a < half || pixel_at(image, x + 1, y).a < half ||
            pixel_at(image, x, y - 1).a < half || pixel_at(image, x, y + 1).a < half);
}

static int highest_alpha(Image image) {
    int highest = 0;
    for (size_t i = 0; i < (size_t)image.width * image.height; i++)
        highest = image.rgba[4 * i + 3] > highest ? image.rgba[4 * i + 3] : highest;
    return highest;
}

// A picture with clear parts gets whichever ground its outline shows on. One without has a ground
// already, unless its corners differ, as a photograph's do.
static Color choose_ground(Image image) {
    int outline = 0, light = 0, dark = 0, half = (highest_alpha(image) + 1) / 2;
    for (int y = 0; y < image.height; y++) {
        for (int x = 0; x < image.width; x++) {
            if (!is_outline(image, x, y, half))
                continue;
            int lightness = color_lightness(pixel_at(image, x, y));
            outline++;
            light += lightness > TUNING.light;
            dark += lightness < TUNING.dark;
        }
    }
    if (outline > 0) {
        float enough = TUNING.worth_seeing * outline;
        return light <= enough ? DAY : dark <= enough ? NIGHT : DUSK;
    }
    Color first = pixel_at(image, 0, 0);
    first.a = 255;
    for (int corner = 1; corner < 4; corner++) {
        if (!is_like(pixel_at(image, corner % 2 * image.width, corner / 2 * image.height), first))
            return DAY;
    }
    return first;
}

static Color laid_on(Color color, Color ground) {
    return (Color){(uint8_t)(ground.r + (color.r - ground.r) * color.a / 255),
                   (uint8_t)(ground.g + (color.g - ground.g) * color.a / 255),
                   (uint8_t)(ground.b + (color.b - ground.b) * color.a / 255), 255};
}

// The whole picture, where it is all one colour.
static Frame find_artwork(Image image, Color ground) {
    Frame frame = {image.width, image.height, -1, -1};
    for (int y = 0; y < image.height; y++) {
        for (int x = 0; x < image.width; x++) {
            if (!is_like(laid_on(pixel_at(image, x, y), ground), ground))
                frame = (Frame){x < frame.left ? x : frame.left, y < frame.top ? y : frame.top,
                                x > frame.right ? x : frame.right, y};
        }
    }
    return frame.right < 0 ? (Frame){0, 0, image.width - 1, image.height - 1} : frame;
}

static Image mount(Image image, Color ground, Arena *arena) {
    Frame frame = find_artwork(image, ground);
    // A tiny picture is enlarged in whole pixels, or it would be shown as a blur.
    int across = frame.right - frame.left + 1, down = frame.bottom - frame.top + 1;
    int zoom = 1 + LONGEST_SIDE / 8 / (int)fmax(fmax(across, down), 1);
    int width = zoom * across + 2 * MARGIN_PX, height = zoom * down + 2 * MARGIN_PX;
    Color *pixels = arena_alloc(arena, (size_t)width * height, sizeof *pixels), *to = pixels;
    for (int y = -MARGIN_PX; y < height - MARGIN_PX; y++) {
        for (int x = -MARGIN_PX; x < width - MARGIN_PX; x++) {
            bool inside = x >= 0 && y >= 0 && x < zoom * across && y < zoom * down;
            Color color = pixel_at(image, frame.left + x / zoom, frame.top + y / zoom);
            *to++ = inside ? laid_on(color, ground) : ground;
        }
    }
    return (Image){width, height, (const uint8_t *)pixels};
}

bool logo_load(const char *path, Arena *arena, Logo *logo, Error *error) {
    Arena scratch = {0};
    Image image;
    bool ok = image_load(path, LONGEST_SIDE, &scratch, &image, error) &&
              (highest_alpha(image) > 0 ||
               error_set(error, "%s: every pixel of the logo is clear: export it again", path));
    if (ok) {
        logo->ground = choose_ground(image);
        logo->image = mount(image, logo->ground, arena);
    }
    arena_destroy(&scratch);
    return ok;
}
