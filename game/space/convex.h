// One convex piece of a collider: what the level makes and the physics takes.
#pragma once

#include "space/space.h"

typedef enum { CONVEX_BOX, CONVEX_SPHERE, CONVEX_CYLINDER, CONVEX_HULL } ConvexType;

typedef struct {
    Pose pose;
    ConvexType type;
    vec3s half_size;     // all but a hull; a cylinder stands along Y
    const vec3s *points; // a hull
    int point_count;
} Convex;
