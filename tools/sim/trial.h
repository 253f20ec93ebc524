// One run of a scenario at one size, with its expectations and the invariants checked.
#pragma once

#include "core/options.h"
#include "scenario.h"

#include <stdio.h>

typedef struct {
    Scenario *scenario;
    double diameter_m;      // 0: as written
    const OptionList *sets; // on top of the scenario's own
    FILE *trace;            // or NULL
    const char *replay;     // where to record it, or NULL
} TrialPlan;

typedef struct {
    LIST(Error) failures;
    uint64_t hash;
} TrialResult;

// Returns false only where the trial could not be run at all. A level that is written in the
// scenario is saved beside the replay, as REPLAY.level.json.
bool trial_run(const TrialPlan *plan, TrialResult *result, Error *error);
