// The coach's way, drawn into the 3D picture so that phones get it too: an arrow over the
// ball, a trail on the ground, and a pin over the prop. All of it glides to each new route.
#pragma once

#include "gfx/lines.h"
#include "view/world/shot.h"

enum { SIGNPOST_POINTS = 72 };

// Where to go. Its points are the ball's centres, and the first is where the arrow aims.
typedef struct {
    vec3s points[SIGNPOST_POINTS];
    int count;
    vec3s aim; // for the arrow
    vec3s top; // of what it leads to
} Directions;

// Starts zeroed, which is hidden.
typedef struct {
    double drawn_at_s;
    float presence; // 0..1
    float heading_rad;
    vec3s trail[SIGNPOST_POINTS]; // evenly spaced, from the ball's centre
    float length_m;               // of the whole way
    float flow;                   // how far the trail's marks have crept, in their spacings
    vec3s pin;
} Signpost;

// With no `way` it shrinks away. It moves by the round's clock.
void signpost_add(Signpost *signpost, Lines *lines, const Sim *sim, const Shot *shot,
                  const Directions *way);
