// How a round ended, as korokoro and korokoro-sim both report it.
#pragma once

#include "sim/sim.h"
#include "json/writer.h"

// "won", "timeout", or "stopped" for a round that had not ended.
const char *report_outcome(const Sim *sim);

// Writes the fields into an object that the caller has begun.
void report_write_round(JsonWriter *writer, const Sim *sim, const Histogram *tick_us);
