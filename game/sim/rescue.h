// Lifts a ball that is wedged, has outgrown a gap or has left the world to the last open spot.
#pragma once

#include "sim/state.h"

void rescue_check(Sim *sim, Ball *ball);
