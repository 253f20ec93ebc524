// What balls do to each other where they are rivals: a dash knocks props off, and a ball that is
// far bigger rolls the other up for a while.
#pragma once

#include "sim/state.h"

// After the balls have moved.
void rivals_clash(Sim *sim);

// In place of the drive and the physics, for a ball that has been rolled up.
void rivals_carry(Sim *sim, Ball *ball, Input input);
