// Redraws a wobbly edge as straight lines and Bézier curves between its corners.
#pragma once

#include "level/drawing.h"
#include "level/stroke/silhouette.h"

typedef struct {
    vec2s points[SILHOUETTE_POINTS]; // evenly spaced, round a shape of about size 1
    float paces[SILHOUETTE_POINTS];  // of the finger near each, as a share of its mean speed
} Contour;

// Each piece is split until it is within `tolerance`. Returns the count of points, which is 0 where
// that takes too many.
int fit_outline(const Contour *edge, float tolerance, vec2s outline[DRAWING_MOST_POINTS]);
