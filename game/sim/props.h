// When props wake and sleep. A prop stays exactly where it was placed until the ball or a moving
// prop reaches it, or its support goes; it then wakes with the pile that it is part of, and goes
// dormant again once it is still.
#pragma once

#include "sim/state.h"

void props_add(Sim *sim, const Placement *placement);

float props_gravity(const Sim *sim, int prop);

// One that is moving by itself stays dormant.
void props_wake(Sim *sim, int index);
void props_wake_for_ball(Sim *sim, const Ball *ball);
void props_follow_physics(Sim *sim);

// Takes a prop out of the world, to be stuck to a ball. Follow with props_wake_unsupported.
void props_take(Sim *sim, int index);
void props_wake_unsupported(Sim *sim);

// Brings a prop that was stuck back into the world, moving.
void props_release(Sim *sim, int index, Pose pose, Velocity velocity);

// Returns a prop to the place where it began.
void props_put_back(Sim *sim, int index);
