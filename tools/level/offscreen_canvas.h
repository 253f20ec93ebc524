// What the parts of the chart share: its colours, and small ways of drawing. Units are pixels.
#pragma once

#include "findings.h"
#include "gfx/canvas.h"
#include "phrase.h"

typedef struct {
    Color paper, ink, faint, rule, good, tight, bad, never, floats, overlaps;
} Inks;

extern const Inks INKS;

typedef struct {
    Canvas *canvas;
    const Findings *findings;
} OffscreenCanvas;

static inline vec2s xy(float x, float y) {
    return (vec2s){{x, y}};
}

// For a ball of this size: dark blue at the start, yellow at the largest that anything needs.
Color offscreen_canvas_size_color(const OffscreenCanvas *offscreen, double diameter_m);
double offscreen_canvas_top_size_m(const OffscreenCanvas *offscreen);

Color offscreen_canvas_blend(Color from, Color to, float share);

void offscreen_canvas_box(const OffscreenCanvas *offscreen, Rect rect, Color color);
void offscreen_canvas_line(const OffscreenCanvas *offscreen, vec2s from, vec2s to, float width,
                           Color color);

// Text that is wider than the style allows is cut, with an ellipsis.
void offscreen_canvas_text(const OffscreenCanvas *offscreen, vec2s at, TextStyle style,
                           Phrase text);

// Broken at spaces to the style's width. Returns where the next line would go.
float offscreen_canvas_paragraph(const OffscreenCanvas *offscreen, vec2s at, TextStyle style,
                                 Phrase text);

void ladder_draw(const OffscreenCanvas *offscreen, Rect area);

// Both of these. The map spills over its area, so draw it first and paint round it.
void map_draw(const OffscreenCanvas *offscreen, Rect area);
void map_draw_legend(const OffscreenCanvas *offscreen, Rect area);
