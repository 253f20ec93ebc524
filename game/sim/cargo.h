// Props on something that follows a path. One that is at rest there rides along without being
// simulated; one that is awake is carried by friction.
#pragma once

#include "sim/state.h"

// At the start: everything that the level put on a carrier rides on it.
void cargo_board_placed(Sim *sim);
// For a prop that has been put back: it rides again, if it began so. Returns whether it does.
bool cargo_board_again(Sim *sim, int prop);
// For a prop that has just gone dormant: it rides on whatever moving thing it rests on.
void cargo_board(Sim *sim, int prop);
// Once a tick: the velocity at which an awake prop is carried, that stands on `under` or on
// NO_PROP.
vec3s cargo_carried(Sim *sim, int under);
// Makes a dormant prop of one that rides, where it now is, and returns its velocity.
Velocity cargo_alight(Sim *sim, int prop);
// Wakes all that rides on a carrier that is about to stop being one.
void cargo_drop_all(Sim *sim, const Rover *carrier);
// Wakes the props that a platform will run into within so many ticks.
void cargo_clear_way(Sim *sim, Rover *platform, int ticks);
