// How a round ended, as korokoro and korokoro-sim both report it.
#pragma once

#include "core/json/writer.h"
#include "round/round.h"
#include "sim/sim.h"

// "won", "timeout", or "stopped" for a round that had not ended.
const char *report_outcome(Outcome outcome);

const char *report_compiler(void);

// Writes the fields into an object that the caller has begun.
void report_write_round(JsonWriter *writer, const Round *round);
