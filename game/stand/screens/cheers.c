// Each cheer rises at a side of the screen, clear of the ball and the codes, and bursts.
#include "stand/screens/stand_view.h"
#include "view/ui/pages.h"

enum { SPARKS = 12 };
static const float RISE_S = 0.45f, LIFE_S = STAND_VIEW_CHEER_S, REACH = 74;

static void draw_heart(Canvas *canvas, vec2s at, float size, Color color) {
    for (int side = -1; side <= 1; side += 2)
        canvas_disc(canvas, (vec2s){{at.x + 0.47f * size * (float)side, at.y - 0.3f * size}},
                    0.55f * size, color);
    canvas_polygon(canvas,
                   (vec2s[]){{{at.x - 0.87f * size, at.y + 0.08f * size}},
                             {{at.x, at.y - 0.3f * size}},
                             {{at.x + 0.87f * size, at.y + 0.08f * size}},
                             {{at.x, at.y + 0.95f * size}}},
                   4, color);
}

static void draw_cheer(Page *page, const StandViewCheer *cheer, int slot) {
    float age_s = (float)cheer->age_s, burst = glm_clamp_zo((age_s - RISE_S) / (LIFE_S - RISE_S));
    float out = 0.17f + 0.07f * (float)(slot / 2 % 3);
    vec2s at = {{page->size.x * (0.5f + (slot % 2 ? out : -out)),
                 page->size.y * glm_lerp(1.05f, 0.76f - 0.13f * (float)(slot / 2 % 3),
                                         glm_ease_quad_out(glm_clamp_zo(age_s / RISE_S)))}};
    Color color = widgets_toy_color(slot);
    for (int i = 0; i < SPARKS && burst > 0; i++) {
        vec2s spark =
            glms_vec2_add(at, glms_vec2_rotate((vec2s){{REACH * glm_ease_quart_out(burst), 0}},
                                               2 * GLM_PIf * (float)i / SPARKS));
        canvas_disc(page->canvas, spark, 8 * (1 - burst), i % 2 ? SUN : color);
    }
    float size = burst > 0 ? 34 * widgets_pop(age_s - RISE_S) * fminf(6 * (1 - burst), 1) : 12;
    draw_heart(page->canvas, at, size * 1.18f, PAPER);
    draw_heart(page->canvas, at, size, color);
    if (burst > 0 && burst < 0.85f)
        widgets_pill(page, at.x, at.y + 58, 20, INK, cheer->name.text);
}

void cheers_draw(Page *page) {
    for (int slot = 0; slot < STAND_VIEW_CHEERS; slot++) {
        const StandViewCheer *cheer = &stand_view_of(page)->cheers[slot];
        if (cheer->name.text[0])
            draw_cheer(page, cheer, slot);
    }
}
