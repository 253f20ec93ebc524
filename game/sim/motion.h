// How a ball or a prop is moving, and the commands that change that from outside.
#pragma once

#include "sim/state.h"

Velocity motion_of_ball(const Sim *sim, const Ball *ball);
// A stuck prop has its ball's.
Velocity motion_of_prop(const Sim *sim, int index);

// Whether its core or a lump is within touching distance of ground.
bool motion_is_on_ground(const Sim *sim, const Ball *ball);

// What is fixed, stuck, caught or absent is left as it is.
void motion_command(Sim *sim, const Command *command);
