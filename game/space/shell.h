// A collider of triangles, for scenery that comes from a model: what the level makes and the
// physics takes. It is solid from both sides and need not be closed.
#pragma once

#include "space/space.h"

#include <stdint.h>

typedef struct {
    uint32_t corners[3]; // anticlockwise from the front
    int island;          // from 0; triangles that are joined by corners share one
    uint8_t creases;     // bit i: the edge from corner i to the next is a fold or a border
} ShellTriangle;

typedef struct {
    const vec3s *points;
    const ShellTriangle *triangles; // each has some area
    int triangle_count;
    const float *island_widths_m; // the middle one of each island's three sizes
} Shell;
