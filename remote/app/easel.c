#include "easel.h"

#include "base/memory.h"
#include "thumbs.h"

static const SDL_Color COLORS[] = {{0xff, 0xd2, 0x3f, 0xff}, {0xee, 0x42, 0x38, 0xff},
                                   {0xff, 0x6e, 0xaa, 0xff}, {0x8f, 0x58, 0xd2, 0xff},
                                   {0x2f, 0x8c, 0xeb, 0xff}, {0x34, 0xbe, 0x48, 0xff}};
static const float PEN = 0.03f; // of the pad

bool easel_handle(Easel *easel, const SDL_Event *event, const Layout *layout, SDL_FRect pad) {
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
        easel->is_down = true;
        easel->count = 0;
    }
    if (!easel->is_down)
        return false;
    if (is_on_pad && easel->count < EASEL_MOST_POINTS)
        easel->points[easel->count++] = point;
    easel->is_down = event->type != SDL_MOUSEBUTTONUP && event->type != SDL_FINGERUP;
    return true;
}

static SDL_Color color_of(const Easel *easel) {
    return COLORS[easel->color % COUNT_OF(COLORS)];
}

void easel_draw(const Easel *easel, const Paint *paint, SDL_FRect pad) {
    SDL_Color color = color_of(easel);
    SDL_FRect frame = layout_grown(pad, 2 * paint->outline);
    SDL_SetRenderDrawColor(paint->renderer, color.r, color.g, color.b, 0xff);
    SDL_RenderFillRectF(paint->renderer, &frame);
    SDL_SetRenderDrawColor(paint->renderer, 0xff, 0xff, 0xff, 0xff);
    SDL_RenderFillRectF(paint->renderer, &pad);
    for (int i = 0; i < easel->count; i++) {
        KorokoroPoint to = easel->points[i], from = easel->points[i ? i - 1 : 0];
        int dabs = 1 + (int)(3 * SDL_max(SDL_fabsf(to.x - from.x), SDL_fabsf(to.y - from.y)) / PEN);
        for (int dab = 1; dab <= dabs; dab++) {
            float share = (float)dab / (float)dabs;
            SDL_FPoint at = {pad.x + pad.w * (from.x + share * (to.x - from.x)),
                             pad.y + pad.h * (from.y + share * (to.y - from.y))};
            paint_pill(paint, layout_around(at, PEN * pad.w, PEN * pad.w), color);
        }
    }
}

bool easel_send(const Easel *easel, KorokoroClient *client) {
    SDL_Color color = color_of(easel);
    return korokoro_draw(client, easel->points, easel->count,
                         (uint32_t)(color.r << 16 | color.g << 8 | color.b));
}
