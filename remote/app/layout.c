#include "layout.h"

#include <math.h>

// In units.
static const struct {
    float edge, gap, row, figure_width, pad, dash, turn, confirm_width, confirm_height;
} SIZES = {.edge = 4,
           .gap = 2,
           .row = 11,
           .figure_width = 27,
           .pad = 38,
           .dash = 25,
           .turn = 18,
           .confirm_width = 46,
           .confirm_height = 15};

// From the right.
static const struct {
    KorokoroButton button;
    float width;
} TOOLS[] = {
    {KOROKORO_BUTTON_PAUSE, 22}, {KOROKORO_BUTTON_VIEW, 19}, {KOROKORO_BUTTON_RECENTRE, 31}};
// A window at least this many units wide has room for the tools beside the figures.
static const float ONE_ROW_WIDTH = 145;
// This far outside a control still hits it.
static const float NEAR_MISS = 1;

SDL_FPoint layout_centre(SDL_FRect rectangle) {
    return (SDL_FPoint){rectangle.x + rectangle.w / 2, rectangle.y + rectangle.h / 2};
}

SDL_FRect layout_around(SDL_FPoint centre, float width, float height) {
    return (SDL_FRect){centre.x - width / 2, centre.y - height / 2, width, height};
}

SDL_FRect layout_grown(SDL_FRect rectangle, float margin) {
    return layout_around(layout_centre(rectangle), rectangle.w + 2 * margin,
                         rectangle.h + 2 * margin);
}

Layout layout_of(int width, int height) {
    float unit = fminf(width, height) / 100, edge = SIZES.edge * unit, gap = SIZES.gap * unit;
    float right = width - edge, bottom = height - edge, row = SIZES.row * unit;
    float pad = SIZES.pad * unit, dash = SIZES.dash * unit, turn = SIZES.turn * unit;
    float figure = SIZES.figure_width * unit;
    bool is_wide = width >= ONE_ROW_WIDTH * unit;

    Layout layout = {.width = width, .height = height, .unit = unit};
    layout.size = (SDL_FRect){edge, edge, figure, row};
    layout.clock = (SDL_FRect){is_wide ? edge + figure + gap : right - figure, edge, figure, row};
    float tools_left = right + gap, tools_top = is_wide ? edge : edge + row + 3 * gap;
    for (size_t i = 0; i < SDL_arraysize(TOOLS); i++) {
        tools_left -= TOOLS[i].width * unit + gap;
        layout.buttons[TOOLS[i].button] =
            (SDL_FRect){tools_left, tools_top, TOOLS[i].width * unit, row};
    }
    layout.pad = (SDL_FRect){edge, bottom - pad, pad, pad};
    layout.buttons[KOROKORO_BUTTON_DASH] = (SDL_FRect){right - dash, bottom - dash, dash, dash};
    layout.buttons[KOROKORO_BUTTON_TURN] = (SDL_FRect){right - pad - gap, bottom - pad, turn, turn};

    SDL_FPoint middle = {width / 2.f, height / 2.f};
    layout.buttons[KOROKORO_BUTTON_CONFIRM] =
        layout_around((SDL_FPoint){middle.x, middle.y + 3 * unit}, SIZES.confirm_width * unit,
                      SIZES.confirm_height * unit);
    layout.buttons[KOROKORO_BUTTON_HINTS] =
        layout_around((SDL_FPoint){middle.x, bottom - row / 2}, SIZES.confirm_width * unit, row);
    layout.buttons[KOROKORO_BUTTON_RESTART] = layout_around(
        (SDL_FPoint){middle.x, middle.y - 13 * unit}, SIZES.confirm_width * unit, row + gap);
    layout.banner =
        layout_around((SDL_FPoint){middle.x, middle.y - 13 * unit}, width - 2 * edge, row + gap);
    layout.message = is_wide ? layout_around((SDL_FPoint){middle.x, bottom - row / 2},
                                             width - 2 * (edge + pad + 2 * gap), row - gap)
                             : layout_around((SDL_FPoint){middle.x, bottom - pad - row},
                                             width - 2 * edge, row - gap);
    return layout;
}

bool layout_hits(const Layout *layout, SDL_FRect control, SDL_FPoint point) {
    SDL_FPoint centre = layout_centre(control);
    float along = fmaxf(0, fabsf(point.x - centre.x) - (control.w - control.h) / 2);
    return hypotf(along, point.y - centre.y) <= control.h / 2 + NEAR_MISS * layout->unit;
}
