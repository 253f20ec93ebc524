// What the thing that a query has hit is like to touch: its traits, and how it moves.
#pragma once

#include "sim/state.h"

const SurfaceTraits *surfaces_traits(const Sim *sim, const Hit *hit);
// At the hit's point. A loose prop lighter than `than_m3` is taken to be still: the ball moves it,
// and not it the ball.
vec3s surfaces_velocity(const Sim *sim, const Hit *hit, double than_m3);
// Tells the physics of whatever is unusual about a new body of this kind.
void surfaces_apply(Sim *sim, BodyId body, const Kind *kind, Pose pose, bool is_platform);
