// Tells what a stroke was meant to be, as the $1 recogniser does: it is resampled, scaled and
// turned onto each template, and the nearest wins if it is near enough.
#pragma once

#include "level/stroke/stroke.h"

typedef enum {
    STROKE_LINE,
    STROKE_CIRCLE,
    STROKE_RECTANGLE,
    STROKE_TRIANGLE,
    STROKE_CURVE, // any other that is open
    STROKE_LOOP,  // and any other that is closed
    STROKE_SCRIBBLE,
    STROKE_SHAPE_COUNT
} StrokeShape;

StrokeShape recognise_stroke(const vec2s *points, int count);

// `wanted` points, evenly spaced along it, with the hand's tremor taken out.
Polyline recognise_smoothed(const vec2s *points, int count, int wanted);
float recognise_length(const Polyline *line);

enum { RECOGNISE_HULL_SIDES = 16 };
// A convex outline round it, `margin` away or more.
void recognise_hull(const Polyline *line, float margin, vec2s corners[RECOGNISE_HULL_SIDES]);

// The least rectangle round it.
typedef struct {
    vec2s centre, size;
    float turn_rad; // of its first side from the X axis, toward the second axis
} StrokeBox;

StrokeBox recognise_box(const Polyline *line);
