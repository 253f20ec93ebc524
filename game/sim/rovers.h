// Props that move by themselves. Where one is follows from the time, so it can be drawn anywhere
// without being simulated. Each is looked at four times a second; only one that is close to a ball
// has its body moved on every tick, and only one that is within sight of a ball decides anything.
#pragma once

#include "sim/state.h"

// Starts a prop on its habit, if it has one, from where the level put it.
void rovers_enlist(Sim *sim, int index);

void rovers_step(Sim *sim);

// NULL unless the prop is moving by itself, or standing between two strolls.
const Rover *rovers_find(const Sim *sim, int prop);

bool rovers_is_platform(const Sim *sim, int prop);
// The prop's own, limp or not, which is made if need be. Pointers to others do not outlast it.
Rover *rovers_of(Sim *sim, int index);
// Has its body moved on every tick, for a while.
void rovers_keep_close(Sim *sim, Rover *rover);
void rovers_carry_body(Sim *sim, const Rover *rover, Pose pose);
// Over the last tick.
Velocity rovers_velocity(const Sim *sim, const Rover *rover);
// It is then a prop like any other. A creature gets up again once it has come to rest.
void rovers_go_limp(Sim *sim, int prop);

// At a time in ticks.
Pose rovers_pose(const Sim *sim, const Rover *rover, double tick);

// Whether something of this radius would be in the way of what follows a path.
bool rovers_pass_by(const Sim *sim, vec3s foot, float radius_m);
