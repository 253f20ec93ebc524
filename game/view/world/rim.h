// The rim round a ball and its heap, by which the eye finds it on any ground: a pale band between
// dark edges. It loosely follows the heap's outline, and costs a ring of triangles and no second
// drawing.
#pragma once

#include "view/world/scene.h"

enum { RIM_STEPS = 56 };

typedef struct {
    vec3s centre, right, up;
    float radius_m;
    float boldness;           // the share of its full width
    float reach_m[RIM_STEPS]; // of the outline, in each direction on the screen
} Rim;

Rim rim_begin(vec3s eye, vec3s centre, float radius_m, float core_radius_m);
void rim_take_in(Rim *rim, const Scene *scene, const Figure *figure);
void rim_add(const Rim *rim, Scene *scene);
