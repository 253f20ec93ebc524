// Which props join the ball, and what that does to its size.
#pragma once

#include "sim/state.h"

// The largest prop that a ball can take. These two only read, so that anything else can ask the
// same question as the game.
double sticking_limit_m3(Rules rules, double ball_volume_m3);

// The smallest ball that can take such a prop.
double sticking_diameter_for(Rules rules, double prop_volume_m3);

// A ball passes over props of this volume or less. That is never one that the goal needs.
double sticking_floor_m3(const Sim *sim, double ball_volume_m3);

// Takes every prop that is small enough and within reach, in the order of their numbers.
void sticking_collect(Sim *sim, Ball *ball);

// Counts a prop that has been taken out of the world as the ball's newest, with no seat on its
// heap.
void sticking_add_sunk(Sim *sim, Ball *ball, int index);

// Returns the prop. It is then nowhere, until the caller releases it or puts it back.
int sticking_remove_newest(Sim *sim, Ball *ball);
