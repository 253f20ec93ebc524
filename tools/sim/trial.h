// One run of a scenario at one size, with its expectations and the invariants checked.
#pragma once

#include "graph.h"
#include "round/trace.h"
#include "scenario.h"
#include "vary.h"

typedef struct {
    const Scenario *scenario;
    double diameter_m;          // 0: as written
    int seed;                   // -1: the scenario's own
    const OptionList *sets;     // on top of the scenario's own
    const Variation *variation; // on top of those
    const Trace *traces;
    int trace_count;
    const char *replay; // where to record it, or NULL
    Graph *graph;       // gets a panel for each expectation that fails, or all where none does
} TrialPlan;

typedef struct {
    LIST(Error) failures;
    LIST(Reading) readings;
    uint64_t hash;
} TrialResult;

// Returns false only where the trial could not be run at all. A level that is written in the
// scenario is saved beside the replay, as REPLAY.level.json. `result` starts zeroed.
bool trial_run(const TrialPlan *plan, TrialResult *result, Error *error);
void trial_result_destroy(TrialResult *result);
