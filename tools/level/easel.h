// What the parts of the chart share: its colours, and small ways of drawing. Units are pixels.
#pragma once

#include "findings.h"
#include "phrase.h"
#include "render/canvas.h"

typedef struct {
    Color paper, ink, faint, rule, good, tight, bad, never, floats, overlaps;
} Inks;

extern const Inks INKS;

typedef struct {
    Canvas *canvas;
    const Findings *findings;
} Easel;

static inline vec2s xy(float x, float y) {
    return (vec2s){{x, y}};
}

// For a ball of this size: dark blue at the start, yellow at the largest that anything needs.
Color easel_size_color(const Easel *easel, double diameter_m);
double easel_top_size_m(const Easel *easel);

Color easel_blend(Color from, Color to, float share);

void easel_box(const Easel *easel, Rect rect, Color color);
void easel_line(const Easel *easel, vec2s from, vec2s to, float width, Color color);

// Text that is wider than the style allows is cut, with an ellipsis.
void easel_text(const Easel *easel, vec2s at, TextStyle style, Phrase text);

// Broken at spaces to the style's width. Returns where the next line would go.
float easel_paragraph(const Easel *easel, vec2s at, TextStyle style, Phrase text);

void ladder_draw(const Easel *easel, Rect area);

// Both of these. The map spills over its area, so draw it first and paint round it.
void map_draw(const Easel *easel, Rect area);
void map_draw_legend(const Easel *easel, Rect area);
