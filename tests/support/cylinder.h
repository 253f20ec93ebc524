// A skinned cylinder for tests. It stands on the origin, 2 m tall and 0.25 m in radius, with rings
// every 0.5 m. Bone "lower" is at its foot and "upper" at its middle, and a vertex at height y
// follows "upper" with weight y / 2.
#pragma once

#include "level/model/figurine.h"

enum {
    CYLINDER_SIDES = 8,
    CYLINDER_RINGS = 5,
    CYLINDER_VERTICES = CYLINDER_SIDES * CYLINDER_RINGS, // ring by ring, each from +X toward +Z
    CYLINDER_INDICES = 6 * CYLINDER_SIDES * (CYLINDER_RINGS - 1),
};

enum { LOWER, UPPER }; // bones, joints, and the sets "legs" and "torso"

// Each takes 1 s, from rest.
enum {
    CLIP_BEND,  // turns "upper" to 90° about Z
    CLIP_SLIDE, // moves "lower" to x = 4, and "upper" 2 m along Z
    CLIP_SWELL, // scales "lower" to 3 along X alone
    CLIP_COUNT,
};

// Open at both ends, white, and playing nothing. Its pointers lead to static data.
Figurine cylinder_figurine(void);
