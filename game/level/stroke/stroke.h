// Tidies a line that a hand drew: a visitor's drawing, or a sketch in the level editor.
#pragma once

#include "level/drawing.h"

enum { STROKE_MOST_POINTS = 256 };

typedef struct {
    vec2s points[STROKE_MOST_POINTS];
    int count;
} Polyline;

// Centres the points in 0..1, and returns what their size was. The others need that done first.
float stroke_normalise(vec2s *points, int count);

// A hand stops short of its start or runs past it. This cuts the ends where they pass closest, and
// shares a small gap out along the whole line, where it leaves no kink. It fails, and leaves the
// line alone, where the ends are far apart.
bool stroke_close(Polyline *line);

// Sets the drawing's points. A closed line is filled, and any other is made thick.
bool stroke_outline(Polyline line, bool is_closed, Drawing *drawing);
