// --trace: one line of JSON for each tick, about the first ball.
#pragma once

#include "coach/hint.h"
#include "sim/sim.h"

#include <stdio.h>

// `with_bodies` adds the props that are awake.
// `hint` is one that has just been given, or NULL.
void trace_write_tick(FILE *file, const Sim *sim, const Hint *hint, bool with_bodies);
