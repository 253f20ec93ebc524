// One convex piece of a collider: what the level makes and the physics takes.
#pragma once

#include "physics/vector.h"

#include <stdint.h>

typedef enum { CONVEX_BOX, CONVEX_SPHERE, CONVEX_CYLINDER, CONVEX_HULL } ConvexType;

typedef struct {
    Pose pose;
    ConvexType type;
    vec3s half_size;     // all but a hull; a cylinder stands along Y
    const vec3s *points; // a hull
    int point_count;
} Convex;

// A collider of triangles, for scenery that comes from a model: what the level makes and the
// physics takes. It is solid from both sides and need not be closed.

typedef struct {
    uint32_t corners[3]; // anticlockwise from the front
    int island;          // from 0; triangles that are joined by corners share one
    uint8_t borders;     // bit i: the surface ends at the edge from corner i to the next
} ShellTriangle;

typedef struct {
    const vec3s *points;
    const ShellTriangle *triangles; // each has some area
    int triangle_count;
    const float *island_widths_m; // the middle one of each island's three sizes
} Shell;
