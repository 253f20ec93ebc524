#include "drawing_pad.h"

#include "core/memory.h"
#include "thumbs.h"

static const SDL_Color COLORS[] = {{0xff, 0xd2, 0x3f, 0xff}, {0xee, 0x42, 0x38, 0xff},
                                   {0xff, 0x6e, 0xaa, 0xff}, {0x8f, 0x58, 0xd2, 0xff},
                                   {0x2f, 0x8c, 0xeb, 0xff}, {0x34, 0xbe, 0x48, 0xff}};
static const float PEN = 0.03f; // of the pad

bool drawing_pad_handle(DrawingPad *drawing_pad, const SDL_Event *event, const Layout *layout,
                        SDL_FRect pad) {
    bool is_finger = event->type >= SDL_FINGERDOWN && event->type <= SDL_FINGERMOTION &&
                     !thumbs_is_trackpad(event->tfinger.touchId);
    if (!is_finger && (event->type < SDL_MOUSEMOTION || event->type > SDL_MOUSEBUTTONUP))
        return false;
    SDL_FPoint at =
        is_finger
            ? (SDL_FPoint){event->tfinger.x * layout->width, event->tfinger.y * layout->height}
        : event->type == SDL_MOUSEMOTION ? (SDL_FPoint){event->motion.x, event->motion.y}
                                         : (SDL_FPoint){event->button.x, event->button.y};
    KorokoroPoint point = {(at.x - pad.x) / pad.w, (at.y - pad.y) / pad.h,
                           (float)event->common.timestamp / 1000};
    bool is_on_pad = point.x >= 0 && point.x <= 1 && point.y >= 0 && point.y <= 1;
    if (is_on_pad && (event->type == SDL_MOUSEBUTTONDOWN || event->type == SDL_FINGERDOWN)) {
        drawing_pad->is_down = true;
        drawing_pad->count = 0;
    }
    if (!drawing_pad->is_down)
        return false;
    if (is_on_pad && drawing_pad->count < DRAWING_PAD_MOST_POINTS)
        drawing_pad->points[drawing_pad->count++] = point;
    drawing_pad->is_down = event->type != SDL_MOUSEBUTTONUP && event->type != SDL_FINGERUP;
    return true;
}

static SDL_Color color_of(const DrawingPad *drawing_pad) {
    return COLORS[drawing_pad->color % COUNT_OF(COLORS)];
}

void drawing_pad_draw(const DrawingPad *drawing_pad, const Paint *paint, SDL_FRect pad) {
    SDL_Color color = color_of(drawing_pad);
    SDL_FRect frame = layout_grown(pad, 2 * paint->outline);
    SDL_SetRenderDrawColor(paint->renderer, color.r, color.g, color.b, 0xff);
    SDL_RenderFillRectF(paint->renderer, &frame);
    SDL_SetRenderDrawColor(paint->renderer, 0xff, 0xff, 0xff, 0xff);
    SDL_RenderFillRectF(paint->renderer, &pad);
    for (int i = 0; i < drawing_pad->count; i++) {
        KorokoroPoint to = drawing_pad->points[i], from = drawing_pad->points[i ? i - 1 : 0];
        int dabs = 1 + (int)(3 * SDL_max(SDL_fabsf(to.x - from.x), SDL_fabsf(to.y - from.y)) / PEN);
        for (int dab = 1; dab <= dabs; dab++) {
            float share = (float)dab / (float)dabs;
            SDL_FPoint at = {pad.x + pad.w * (from.x + share * (to.x - from.x)),
                             pad.y + pad.h * (from.y + share * (to.y - from.y))};
            paint_pill(paint, layout_around(at, PEN * pad.w, PEN * pad.w), color);
        }
    }
}

bool drawing_pad_send(const DrawingPad *drawing_pad, KorokoroClient *client) {
    SDL_Color color = color_of(drawing_pad);
    return korokoro_draw(client, drawing_pad->points, drawing_pad->count,
                         (uint32_t)(color.r << 16 | color.g << 8 | color.b));
}
