// How a round ended, as korokoro and korokoro-sim both report it.
#pragma once

#include "core/json/writer.h"
#include "planner/hints/hint.h"
#include "round/round.h"
#include "sim/sim.h"

#include <stdio.h>

// "won", "timeout", or "stopped" for a round that had not ended.
const char *report_outcome(Outcome outcome);

const char *report_compiler(void);

// Writes the fields into an object that the caller has begun.
void report_write_round(JsonWriter *writer, const Round *round);

// --trace: one line of JSON for each tick, about the first ball.

// `with_bodies` adds the props that are awake.
// `hint` is one that has just been given, or NULL.
void trace_write_tick(FILE *file, const Sim *sim, const Hint *hint, bool with_bodies);
