// Pale ripples that drift, swell and fade on water near a ball, in a size that suits it.
#pragma once

#include "view/world/scene.h"

// For a piece of scenery whose kind has water.
void ripples_add(Scene *scene, const Kind *kind, Pose pose, vec3s ball_at, float diameter_m,
                 double now_s);
