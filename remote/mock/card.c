#include "card.h"

#include "core/memory.h"
#include "names.h"
#include "paint.h"

#include <math.h>

enum { CREAM = 0xfbeecb, SAND = 0xf0d9a4, WHITE = 0xffffff, INK = 0x3b2f2a, FAINT = 0xb5a58c };
enum { GREEN = 0x4cc93f, CORAL = 0xff6b57, BLUE = 0x3d8bfd };

// In pixels.
enum {
    MIDDLE_X = CARD_WIDTH / 2,
    MIDDLE_Y = CARD_HEIGHT / 2,
    TILE_SIZE = 80,
    SCROLL_PER_S = 60,
    DOT = 4, // of the lettering
    LINE = 4,
    BARS_TOP = 72,
    BAR_WIDTH = 72,
    BAR_HEIGHT = 36,
    HEADING_Y = 142,
    RING_RADIUS = 180,
    BALL_RADIUS = 54,
    PANEL_OFFSET = 262, // from the middle to each side panel's
    PANEL_WIDTH = 128,
    PANEL_TOP = 236,
    PANEL_HEIGHT = 248,
    LAMP_Y = 588,
    LAMP_STEP = 88,
    LAMP_RADIUS = 28,
    STROKE_DOTS = 24,
};

static const float GAUGE_M_S2 = 10;

typedef struct {
    int left, top, width, height;
} Area;

static void draw_floor(ServerPicture picture, double time_s) {
    int scroll = (int)fmod(time_s * SCROLL_PER_S, 2 * TILE_SIZE);
    for (int row = -2; row * TILE_SIZE < CARD_HEIGHT; row++) {
        for (int column = 0; column * TILE_SIZE < CARD_WIDTH; column++)
            paint_box(picture, column * TILE_SIZE, row * TILE_SIZE + scroll, TILE_SIZE, TILE_SIZE,
                      (row + column) % 2 ? SAND : CREAM);
    }
}

// Each names its colour, so that swapped channels show.
static void draw_bars(ServerPicture picture) {
    static const uint32_t COLORS[] = {0xff0000, 0x00ff00, 0x0000ff, WHITE, 0x000000};
    for (int i = 0; i < COUNT_OF(COLORS); i++) {
        int left = MIDDLE_X + (2 * i - COUNT_OF(COLORS)) * BAR_WIDTH / 2;
        paint_box(picture, left, BARS_TOP, BAR_WIDTH, BAR_HEIGHT, COLORS[i]);
        paint_text(picture, left + BAR_WIDTH / 2, BARS_TOP + BAR_HEIGHT / 2, DOT,
                   i % 2 ? INK : WHITE, "%c", "RGBWK"[i]);
    }
}

static void draw_ring(ServerPicture picture, const WireInput *input, const float move[2]) {
    paint_disc(picture, MIDDLE_X, MIDDLE_Y, RING_RADIUS + 2 * LINE, INK);
    paint_disc(picture, MIDDLE_X, MIDDLE_Y, RING_RADIUS, WHITE);
    paint_box(picture, MIDDLE_X - RING_RADIUS, MIDDLE_Y - LINE / 2, 2 * RING_RADIUS, LINE, SAND);
    paint_box(picture, MIDDLE_X - LINE / 2, MIDDLE_Y - RING_RADIUS, LINE, 2 * RING_RADIUS, SAND);
    paint_text(picture, MIDDLE_X, MIDDLE_Y - 3 * RING_RADIUS / 4, DOT, FAINT, "forward");
    const char *source = input->has_stick ? "stick" : input->has_accel ? "tilt" : "neutral";
    paint_text(picture, MIDDLE_X, MIDDLE_Y + 3 * RING_RADIUS / 4, DOT, FAINT, "%s", source);
    float reach = (RING_RADIUS - BALL_RADIUS) / fmaxf(1, hypotf(move[0], move[1]));
    paint_disc(picture, MIDDLE_X + (int)(reach * move[0]), MIDDLE_Y - (int)(reach * move[1]),
               BALL_RADIUS, GREEN);
}

static Area draw_panel(ServerPicture picture, int x, const char *title) {
    Area area = {x - PANEL_WIDTH / 2, PANEL_TOP, PANEL_WIDTH, PANEL_HEIGHT};
    paint_text(picture, x, area.top - 6 * DOT, DOT, INK, "%s", title);
    paint_box(picture, area.left - LINE, area.top - LINE, area.width + 2 * LINE,
              area.height + 2 * LINE, INK);
    paint_box(picture, area.left, area.top, area.width, area.height, WHITE);
    return area;
}

static void draw_gauges(ServerPicture picture, const WireInput *input) {
    const int x = MIDDLE_X - PANEL_OFFSET, step = PANEL_HEIGHT / 3;
    const Area area = draw_panel(picture, x, "accel");
    if (!input->has_accel)
        paint_text(picture, x, MIDDLE_Y, DOT, FAINT, "none");
    for (int axis = 0; input->has_accel && axis < 3; axis++) {
        int top = area.top + axis * step;
        float value = input->accel[axis];
        int length = (int)(fmaxf(-1, fminf(1, value / GAUGE_M_S2)) * PANEL_WIDTH / 2);
        paint_text(picture, x, top + step / 3, DOT, INK,
                   fabsf(value) < 9.95f ? "%c%4.1f" : "%c%4.0f", "XYZ"[axis], value);
        paint_box(picture, area.left, top + 3 * step / 5, area.width, step / 4, CREAM);
        paint_box(picture, length < 0 ? x + length : x, top + 3 * step / 5, abs(length), step / 4,
                  BLUE);
        paint_box(picture, x - LINE / 2, top + 3 * step / 5, LINE, step / 4, INK);
    }
}

// `area` stands for the phone's screen.
static void draw_stroke(ServerPicture picture, const WireInput *input, Area area, int dot_radius) {
    for (int i = 0; i <= STROKE_DOTS; i++) {
        float along = (float)i / STROKE_DOTS;
        float x = input->touch_start[0] + along * (input->touch[0] - input->touch_start[0]);
        float y = input->touch_start[1] + along * (input->touch[1] - input->touch_start[1]);
        paint_disc(picture, area.left + (int)(x * area.width), area.top + (int)(y * area.height),
                   i == STROKE_DOTS ? 4 * dot_radius : dot_radius, input->touching ? CORAL : FAINT);
    }
}

static void draw_touch(ServerPicture picture, const WireInput *input) {
    const int x = MIDDLE_X + PANEL_OFFSET;
    const Area area = draw_panel(picture, x, "touch");
    if (!input->stroke && !input->touching) {
        paint_text(picture, x, MIDDLE_Y, DOT, FAINT, "none");
        return;
    }
    paint_text(picture, x, area.top + area.height + 6 * DOT, DOT, INK, "no.%d", input->stroke);
    draw_stroke(picture, input, area, LINE);
    if (input->touching)
        draw_stroke(picture, input, (Area){0, 0, CARD_WIDTH, CARD_HEIGHT}, 2 * LINE);
}

// A lamp changes colour with each press.
static void draw_lamps(ServerPicture picture, const WireInput *input) {
    for (int i = 0; i < WIRE_BUTTON_MENU; i++) {
        int x = MIDDLE_X + (2 * i + 1 - WIRE_BUTTON_MENU) * LAMP_STEP / 2;
        paint_disc(picture, x, LAMP_Y, LAMP_RADIUS, input->presses[i] % 2 ? CORAL : INK);
        paint_text(picture, x, LAMP_Y, DOT, WHITE, "%d", input->presses[i] % 100);
        // Staggered, as the longer names are wider than a lamp's place.
        paint_text(picture, x, LAMP_Y + LAMP_RADIUS + (i % 2 ? 13 : 5) * DOT, DOT, INK, "%s",
                   BUTTON_NAMES[i]);
    }
}

void card_draw(ServerPicture picture, const WireInput *input, const WireStatus *status,
               double time_s) {
    draw_floor(picture, time_s);
    draw_bars(picture);
    const char *phase = names_word(PHASE_NAMES, (int)status->phase);
    if (input->sequence)
        paint_text(picture, MIDDLE_X, HEADING_Y, DOT, INK, "%s - input %u", phase, input->sequence);
    else
        paint_text(picture, MIDDLE_X, HEADING_Y, DOT, INK, "%s - no input", phase);
    draw_ring(picture, input, status->move);
    draw_gauges(picture, input);
    draw_lamps(picture, input);
    draw_touch(picture, input);
}
