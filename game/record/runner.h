// Steps a round and keeps its records. The game and korokoro-sim both run rounds through this, so
// that what they write means the same.
#pragma once

#include "base/histogram.h"
#include "sim/sim.h"

#include <stdio.h>

typedef struct {
    const Level *level;
    SimSettings settings;
    const char *trace_path; // or NULL
} RunnerPlan;

typedef struct {
    RunnerPlan plan;
    Sim *sim;
    Histogram tick_us;
    FILE *trace;
} Runner;

bool runner_start(Runner *runner, const RunnerPlan *plan, Error *error);

// A new round of the same plan. The trace goes on, from tick 1.
bool runner_restart(Runner *runner, Error *error);

bool runner_has_ended(const Runner *runner);

// `input` steers the first ball.
void runner_step(Runner *runner, Input input);

// So that another program can follow the files as they grow.
void runner_flush(Runner *runner);

// Closes the files and ends the round. Accepts a zeroed runner, or one that failed to start.
bool runner_finish(Runner *runner, Error *error);
