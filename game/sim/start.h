// Where the first ball starts: at the level's own place, unless that is inside scenery or over
// nothing.
#pragma once

#include "sim/state.h"

typedef enum { START_FINE, START_INSIDE, START_OVER_NOTHING } StartFault;

// Of the level's own place. It only reads.
StartFault start_fault(const Sim *sim);
// Sets `sim->start`, to the nearest open ground if need be. Call it once scenery and props are in.
void start_choose(Sim *sim);
