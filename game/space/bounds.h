// Boxes along the axes.
#pragma once

#include "space/space.h"

typedef struct {
    vec3s min, max;
} Bounds;

// Holds nothing until a point is included.
Bounds bounds_empty(void);
Bounds bounds_around(vec3s centre, vec3s half_size);
Bounds bounds_including(Bounds bounds, vec3s point);
Bounds bounds_merged(Bounds a, Bounds b);
Bounds bounds_grown(Bounds bounds, float margin);

// The box that holds `bounds` once it is moved to `pose`.
Bounds bounds_posed(Bounds bounds, Pose pose);

vec3s bounds_centre(Bounds bounds);
vec3s bounds_size(Bounds bounds);
