// Where a rover walks next: about its haunt, at a ball that is small, or away from one that is big.
#pragma once

#include "sim/state.h"

#define STROLLS_RUN 2.5f // times its walk

// It stands there, and wanders from there.
void strolls_settle(const Sim *sim, Rover *rover, Pose pose);

// `gap_m` is between the two.
void strolls_decide(Sim *sim, Rover *rover, const Ball *ball, float gap_m);

bool strolls_has_footing(Sim *sim, const Rover *rover);
// It has bumped the ball.
void strolls_halt(Sim *sim, Rover *rover, const Ball *ball);

// For a limp creature that is lying still: it stands, if there is room.
void strolls_get_up(Sim *sim, Rover *rover);
