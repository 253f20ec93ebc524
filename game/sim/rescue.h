// Lifts a ball that is wedged, has outgrown a gap or has left the world to the last open spot.
#pragma once

#include "sim/state.h"

void rescue_check(Sim *sim, Ball *ball);

// Sets the ball down on what is below a point, if it has room there and could roll away.
bool rescue_set_down(Sim *sim, Ball *ball, vec3s from);
