// Finds the ground and the obstacles round the ball's core. Bullet's contacts will not do for this:
// a lumpy ball is off the ground for more than half of its ticks.
#pragma once

#include "sim/state.h"

static inline bool surroundings_is_ground(const Sim *sim, vec3s normal) {
    return normal.y >= sim->walkable_normal_y;
}

void surroundings_survey(Sim *sim, Ball *ball);

// Whether the ball or one of its lumps may be touching it.
bool surroundings_touches(const Sim *sim, const Ball *ball, const Hit *hit);

// The normal of the ground that a push this way rides on. Where a slope meets a floor the ball
// stands on both, and the nearer one may be the one that it is leaving. Needs a ball that is on the
// ground.
vec3s surroundings_footing(Sim *sim, const Ball *ball, vec3s push);

// How far above the ground the obstacle's top is, roughly; INFINITY where it cannot be climbed.
float surroundings_step_height(Sim *sim, const Ball *ball, const Hit *obstacle);
