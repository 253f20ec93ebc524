#include "offscreen_canvas.h"

#include "core/text.h"
#include <string.h>

const Inks INKS = {
    .paper = {253, 251, 246, 255},
    .ink = {44, 47, 62, 255},
    .faint = {120, 122, 132, 255},
    .rule = {226, 222, 212, 255},
    .good = {46, 139, 87, 255},
    .tight = {214, 130, 10, 255},
    .bad = {214, 40, 40, 255},
    .never = {112, 108, 116, 255},
    .floats = {214, 40, 190, 255},
    .overlaps = {250, 110, 0, 255},
};

// It gets lighter all the way, so that it reads without colour too.
static const Color SIZE_RAMP[] = {{52, 40, 140, 255},
                                  {30, 110, 200, 255},
                                  {20, 168, 160, 255},
                                  {110, 196, 70, 255},
                                  {236, 206, 20, 255}};

Color offscreen_canvas_blend(Color from, Color to, float share) {
    return (Color){glm_lerp(from.r, to.r, share), glm_lerp(from.g, to.g, share),
                   glm_lerp(from.b, to.b, share), 255};
}

double offscreen_canvas_top_size_m(const OffscreenCanvas *offscreen) {
    const Proof *proof = &offscreen->findings->proof;
    double top_m = proof->max_diameter_m;
    LIST_EACH (rung, proof->rungs)
        top_m = rung->diameter_m <= proof->max_diameter_m ? rung->diameter_m : top_m;
    return fmax(top_m, 1.1 * offscreen->findings->sim->balls[0].diameter_m);
}

Color offscreen_canvas_size_color(const OffscreenCanvas *offscreen, double diameter_m) {
    double start_m = offscreen->findings->sim->balls[0].diameter_m;
    float share =
        (float)(log(diameter_m / start_m) / log(offscreen_canvas_top_size_m(offscreen) / start_m));
    float place = glm_clamp(share, 0, 0.999f) * (COUNT_OF(SIZE_RAMP) - 1);
    return offscreen_canvas_blend(SIZE_RAMP[(int)place], SIZE_RAMP[(int)place + 1],
                                  place - floorf(place));
}

void offscreen_canvas_box(const OffscreenCanvas *offscreen, Rect rect, Color color) {
    float middle = rect.y + rect.height / 2;
    offscreen_canvas_line(offscreen, xy(rect.x, middle), xy(rect.x + rect.width, middle),
                          rect.height, color);
}

void offscreen_canvas_line(const OffscreenCanvas *offscreen, vec2s from, vec2s to, float width,
                           Color color) {
    vec2s along = glms_vec2_scale_as(glms_vec2_sub(to, from), width / 2),
          side = xy(-along.y, along.x);
    vec2s corners[] = {glms_vec2_add(from, side), glms_vec2_add(to, side), glms_vec2_sub(to, side),
                       glms_vec2_sub(from, side)};
    canvas_polygon(offscreen->canvas, corners, COUNT_OF(corners), color);
}

static bool fits(const OffscreenCanvas *offscreen, TextStyle style, Phrase text) {
    return style.max_width == 0 ||
           canvas_text_width(offscreen->canvas, style.size, text.text) <= style.max_width;
}

void offscreen_canvas_text(const OffscreenCanvas *offscreen, vec2s at, TextStyle style,
                           Phrase text) {
    Phrase shown = text;
    for (int length = (int)strlen(text.text) - 1; length > 0 && !fits(offscreen, style, shown);
         length--)
        shown = phrase("%.*s…", text_fitting_size(text.text, (size_t)length), text.text);
    canvas_text(offscreen->canvas, at, style, shown.text);
}

float offscreen_canvas_paragraph(const OffscreenCanvas *offscreen, vec2s at, TextStyle style,
                                 Phrase text) {
    for (const char *line = text.text; *line; at.y += roundf(1.35f * style.size)) {
        int length = (int)strcspn(line, " ");
        while (line[length]) {
            int longer = length + 1 + (int)strcspn(line + length + 1, " ");
            if (!fits(offscreen, style, phrase("%.*s", longer, line)))
                break;
            length = longer;
        }
        offscreen_canvas_text(offscreen, at, style, phrase("%.*s", length, line));
        line += length + (line[length] == ' ');
    }
    return at.y;
}
