// Flat shapes and text over the picture. It is measured in units from the top left, scaled so that
// a layout of a given size always fits, and edges are smooth without multisampling.
#pragma once

#include "core/error.h"
#include "gfx/view.h"
#include "physics/vector.h"

typedef struct Canvas Canvas;

typedef struct {
    float x, y, width, height;
} Rect;

typedef enum { ALIGN_LEFT, ALIGN_CENTRE, ALIGN_RIGHT } Align;

typedef struct {
    float size;
    Color color;
    Align align;
    float max_width; // text that is wider is made smaller; 0 for no limit
} TextStyle;

Canvas *canvas_create(Error *error);
void canvas_destroy(Canvas *canvas);

// Returns the window's size in units: at least `layout` each way.
vec2s canvas_begin(Canvas *canvas, int width_px, int height_px, vec2s layout);

// Draws what has been added: all shapes, then all text.
void canvas_flush(Canvas *canvas);

void canvas_panel(Canvas *canvas, Rect rect, float radius, Color color);
void canvas_disc(Canvas *canvas, vec2s centre, float radius, Color color);

// Only what is below a line, for a shadow that a card will mostly cover.
void canvas_panel_below(Canvas *canvas, Rect rect, float radius, float below_y, Color color);

// A convex shape, with plain edges.
void canvas_polygon(Canvas *canvas, const vec2s *points, int count, Color color);

// Clockwise from the top, for `share` of a full turn.
void canvas_arc(Canvas *canvas, vec2s centre, float radius, float thickness, float share,
                Color color);

// A square of cells, each a whole number of pixels wide, so that a QR code stays sharp. A cell is
// filled where its lowest bit is set.
void canvas_cells(Canvas *canvas, Rect rect, const uint8_t *cells, int side, Color color);

// One line of UTF-8, in any script; `at.y` is the middle of its capitals. Draw a stranger's text
// by itself, since right-to-left letters would carry the words beside them along.
void canvas_text(Canvas *canvas, vec2s at, TextStyle style, const char *text);
float canvas_text_width(Canvas *canvas, float size, const char *text);

Viewport canvas_viewport(const Canvas *canvas, Rect rect);
Rect canvas_rect(const Canvas *canvas, Viewport viewport);
