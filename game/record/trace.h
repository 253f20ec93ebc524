// --trace: one line of JSON for each tick, about the first ball.
#pragma once

#include "sim/sim.h"

#include <stdio.h>

void trace_write_tick(FILE *file, const Sim *sim);
