// Bumps, and the hard head-on ones that knock the newest props off the ball.
#pragma once

#include "sim/state.h"

// Call it before the step in which the ball would hit.
void crash_check(Sim *sim, Ball *ball);

// Throws its newest props `away`: no more than so many, or that share of its volume.
void crash_knock_off(Sim *sim, Ball *ball, vec3s away, int most_props, float most_share);
