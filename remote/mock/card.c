#include "card.h"

#include "base/memory.h"

#include <math.h>
#include <string.h>

enum { CREAM = 0xfbeecb, SAND = 0xf0d9a4, GREEN = 0x4cc93f, INK = 0x3b2f2a, CORAL = 0xff6b57 };
enum { TILE_SIZE = 80, SCROLL_PIXELS_PER_S = 60, STROKE_DOTS = 24 };

static const uint32_t BARS[] = {0xff0000, 0x00ff00, 0x0000ff, 0xffffff, 0x000000};

// `y` counts from the top, as touches do.
static void fill_span(HostPicture picture, int y, int left, int right, uint32_t color) {
    if (y < 0 || y >= picture.height)
        return;
    const uint8_t rgba[4] = {color >> 16, color >> 8, color, 0xff};
    uint8_t *row = picture.pixels + (size_t)(picture.height - 1 - y) * picture.width * sizeof rgba;
    right = right < picture.width ? right : picture.width;
    for (int x = left > 0 ? left : 0; x < right; x++)
        memcpy(row + x * sizeof rgba, rgba, sizeof rgba);
}

static void fill_disc(HostPicture picture, float x, float y, float radius, uint32_t color) {
    for (int row = (int)-radius; row <= (int)radius; row++) {
        float half = sqrtf(radius * radius - (float)(row * row));
        fill_span(picture, (int)y + row, (int)(x - half), (int)(x + half), color);
    }
}

static void draw_floor(HostPicture picture, double time_s) {
    int scroll = (int)fmod(time_s * SCROLL_PIXELS_PER_S, 2 * TILE_SIZE);
    for (int y = 0; y < picture.height; y++) {
        int tile_row = (y + 2 * TILE_SIZE - scroll) / TILE_SIZE;
        for (int x = 0; x < picture.width; x += TILE_SIZE)
            fill_span(picture, y, x, x + TILE_SIZE, (x / TILE_SIZE + tile_row) % 2 ? SAND : CREAM);
    }
}

static void draw_stroke(HostPicture picture, const WireInput *input) {
    for (int i = 0; i <= STROKE_DOTS; i++) {
        float along = (float)i / STROKE_DOTS;
        float x = input->touch_start[0] + along * (input->touch[0] - input->touch_start[0]);
        float y = input->touch_start[1] + along * (input->touch[1] - input->touch_start[1]);
        float radius = i == STROKE_DOTS && input->touching ? 0.05f : 0.01f;
        fill_disc(picture, x * picture.width, y * picture.height, radius * picture.height, CORAL);
    }
}

void card_draw(HostPicture picture, const WireInput *input, const float move[2], double time_s) {
    float x = picture.width / 2.f, y = picture.height / 2.f, unit = picture.height / 20.f;
    draw_floor(picture, time_s);
    for (int i = 0; i < COUNT_OF(BARS); i++) {
        int left = (int)(x + (2 * i - COUNT_OF(BARS)) * unit);
        for (int row = (int)(2 * unit); row < (int)(3 * unit); row++)
            fill_span(picture, row, left, left + (int)(2 * unit), BARS[i]);
    }
    fill_disc(picture, x, y, 5.2f * unit, INK);
    fill_disc(picture, x, y, 5 * unit, 0xffffff);
    fill_disc(picture, x + 3.5f * unit * move[0], y - 3.5f * unit * move[1], 1.5f * unit, GREEN);
    for (int i = 0; i < WIRE_BUTTON_COUNT; i++)
        fill_disc(picture, x + (2 * i + 1 - WIRE_BUTTON_COUNT) * unit, y + 6.5f * unit, 0.6f * unit,
                  input->presses[i] % 2 ? CORAL : INK);
    if (input->stroke || input->touching)
        draw_stroke(picture, input);
}
