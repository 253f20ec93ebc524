// Turns the player's input into the ball's speed and spin: rolling, stopping, climbing, dashing.
#pragma once

#include "sim/state.h"

void drive_steer(Sim *sim, Ball *ball, Input input);

bool drive_is_dashing(const Sim *sim, const Drive *drive);
