#include "easel.h"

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

Color easel_blend(Color from, Color to, float share) {
    return (Color){glm_lerp(from.r, to.r, share), glm_lerp(from.g, to.g, share),
                   glm_lerp(from.b, to.b, share), 255};
}

double easel_top_size_m(const Easel *easel) {
    const Proof *proof = &easel->findings->proof;
    double top_m = proof->max_diameter_m;
    LIST_EACH (rung, proof->rungs)
        top_m = rung->diameter_m <= proof->max_diameter_m ? rung->diameter_m : top_m;
    return fmax(top_m, 1.1 * easel->findings->sim->balls[0].diameter_m);
}

Color easel_size_color(const Easel *easel, double diameter_m) {
    double start_m = easel->findings->sim->balls[0].diameter_m;
    float share = (float)(log(diameter_m / start_m) / log(easel_top_size_m(easel) / start_m));
    float place = glm_clamp(share, 0, 0.999f) * (COUNT_OF(SIZE_RAMP) - 1);
    return easel_blend(SIZE_RAMP[(int)place], SIZE_RAMP[(int)place + 1], place - floorf(place));
}

void easel_box(const Easel *easel, Rect rect, Color color) {
    float middle = rect.y + rect.height / 2;
    easel_line(easel, xy(rect.x, middle), xy(rect.x + rect.width, middle), rect.height, color);
}

void easel_line(const Easel *easel, vec2s from, vec2s to, float width, Color color) {
    vec2s along = glms_vec2_scale_as(glms_vec2_sub(to, from), width / 2),
          side = xy(-along.y, along.x);
    vec2s corners[] = {glms_vec2_add(from, side), glms_vec2_add(to, side), glms_vec2_sub(to, side),
                       glms_vec2_sub(from, side)};
    canvas_polygon(easel->canvas, corners, COUNT_OF(corners), color);
}

static bool fits(const Easel *easel, TextStyle style, Phrase text) {
    return style.max_width == 0 ||
           canvas_text_width(easel->canvas, style.size, text.text) <= style.max_width;
}

void easel_text(const Easel *easel, vec2s at, TextStyle style, Phrase text) {
    Phrase shown = text;
    for (int length = (int)strlen(text.text) - 1; length > 0 && !fits(easel, style, shown);
         length--) {
        if ((text.text[length] & 0xc0) != 0x80)
            shown = phrase("%.*s…", length, text.text);
    }
    canvas_text(easel->canvas, at, style, shown.text);
}

float easel_paragraph(const Easel *easel, vec2s at, TextStyle style, Phrase text) {
    for (const char *line = text.text; *line; at.y += roundf(1.35f * style.size)) {
        int length = (int)strcspn(line, " ");
        while (line[length]) {
            int longer = length + 1 + (int)strcspn(line + length + 1, " ");
            if (!fits(easel, style, phrase("%.*s", longer, line)))
                break;
            length = longer;
        }
        easel_text(easel, at, style, phrase("%.*s", length, line));
        line += length + (line[length] == ' ');
    }
    return at.y;
}
