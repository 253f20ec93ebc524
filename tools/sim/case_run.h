// One round of a scenario, with all that it leaves: a trace, its drift, a replay and a plot.
#pragma once

#include "suite.h"

typedef struct {
    const SuiteOptions *options;
    const SuiteEntry *entry;
    double diameter_m; // 0: as written
    int variation;
    bool is_only; // so its trace may have the very name that was asked for
} CasePlan;

// With its size, and without what is varied.
Path case_plain_name(const CasePlan *plan);

// On any thread. It prints nothing.
void case_run(const CasePlan *plan, TestCase *test);
