// Keeps the character behind the ball, and notes what it has to react to.
#pragma once

#include "sim/state.h"

// At the end of a tick, as it reads the events.
void pusher_follow(const Sim *sim, Ball *ball);
