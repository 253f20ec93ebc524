// Bumps, and the hard head-on ones that knock the newest props off the ball.
#pragma once

#include "sim/state.h"

// Call it before the step in which the ball would hit.
void crash_check(Sim *sim, Ball *ball);

// Throws its newest props `away`: no more than so many, or that share of its volume.
void crash_knock_off(Sim *sim, Ball *ball, vec3s away, int most_props, float most_share);

// What balls do to each other where they are rivals: a dash knocks props off, and a ball that is
// far bigger rolls the other up for a while.

// After the balls have moved.
void rivals_clash(Sim *sim);

// In place of the drive and the physics, for a ball that has been rolled up.
void rivals_carry(Sim *sim, Ball *ball, Input input);
