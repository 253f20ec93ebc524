// --check-client: leads one client through the protocol, step by step, and prints what it got
// wrong.
#pragma once

#include "mock.h"

// Starts zeroed, but for `patience_s`.
typedef struct {
    double patience_s; // for each step after joining
    int step, passed, problems;
    bool step_has_problem, step_restarted, over;
    double began_s; // zero until the step has begun
    Witness before; // as it began
    bool told[FAULT_COUNT];
} Check;

// Call it every tick, until `over`.
void check_update(Check *check, Mock *mock, double now_s);
// Prints the verdict, also for a check that was cut short, and returns the exit status.
int check_finish(Check *check, Mock *mock);
