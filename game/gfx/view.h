// A point of view, and the part of the window that shows it.
#pragma once

#include "physics/vector.h"

// Pixels from the bottom left, as OpenGL counts them.
typedef struct {
    int x, y, width, height;
} Viewport;

typedef struct {
    vec3s eye;
    vec3s forward, up;
    float vertical_fov_rad;
    float clearance_m; // nothing solid is this near the eye, so the near plane is kept within it
} View;

// The farthest near plane whose corners stay inside the clearance, whatever the picture's shape.
static inline float view_near_m(View view, float aspect) {
    float slope = tanf(view.vertical_fov_rad / 2);
    return 0.95f * view.clearance_m / sqrtf(1 + slope * slope * (1 + aspect * aspect));
}
