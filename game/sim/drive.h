// Turns the player's input into the ball's speed and spin: rolling, stopping, climbing, dashing,
// and the pull of slopes.
#pragma once

#include "sim/state.h"

void drive_steer(Sim *sim, Ball *ball, Input input);

// Just before the step, so that the next tick can tell what the step did to the ball.
void drive_note_velocity(const Sim *sim, Ball *ball);
bool drive_is_dashing(const Sim *sim, const Drive *drive);
