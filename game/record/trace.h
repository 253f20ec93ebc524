// --trace: one line of JSON for each tick, about the first ball.
#pragma once

#include "sim/sim.h"

#include <stdio.h>

// `with_bodies` adds the props that are awake.
void trace_write_tick(FILE *file, const Sim *sim, bool with_bodies);
