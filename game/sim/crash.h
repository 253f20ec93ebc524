// Bumps, and the hard head-on ones that knock the newest props off the ball.
#pragma once

#include "sim/state.h"

// Call it before the step in which the ball would hit.
void crash_check(Sim *sim, Ball *ball);
