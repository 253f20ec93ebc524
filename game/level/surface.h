// What the surface of a kind does to the ball and the props that touch it. docs/toys.md describes
// the keys.
#pragma once

#include "core/json/node.h"
#include "physics/vector.h"

#define SURFACE_KEYS "friction bounce bumper conveyor"

typedef struct {
    float friction; // 1 is the usual
    float bounce;   // the share of its speed with which a thing comes back
    float bumper;   // it throws the ball off at this many top speeds; 0 for none
    vec3s conveyor; // m/s, in the kind's frame
} SurfaceTraits;

static const SurfaceTraits SURFACE_USUAL = {.friction = 1};

// Keeps what `base` has for each key that is left out. `scale` is the level's.
SurfaceTraits surface_read(Node entry, double scale, SurfaceTraits base);
bool surface_is_same(SurfaceTraits a, SurfaceTraits b);

static inline bool surface_is_conveyor(SurfaceTraits surface) {
    return glms_vec3_norm2(surface.conveyor) > 0;
}
