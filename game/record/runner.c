#include "record/runner.h"

#include "base/clock.h"
#include "base/file.h"
#include "record/trace.h"

bool runner_start(Runner *runner, const RunnerPlan *plan, Error *error) {
    *runner = (Runner){.plan = *plan};
    if (!runner_restart(runner, error))
        return false;
    runner->trace = plan->trace_path ? file_create(plan->trace_path, error) : NULL;
    return runner->trace || !plan->trace_path;
}

bool runner_restart(Runner *runner, Error *error) {
    Sim *sim = sim_create(runner->plan.level, &runner->plan.settings, error);
    if (!sim)
        return false;
    sim_destroy(runner->sim);
    runner->sim = sim;
    runner->tick_us = (Histogram){0};
    return true;
}

bool runner_has_ended(const Runner *runner) {
    return runner->sim->outcome != OUTCOME_PLAYING;
}

void runner_step(Runner *runner, Input input) {
    Input inputs[SIM_MAX_BALLS] = {input};
    double began_s = clock_seconds();
    sim_step(runner->sim, inputs, NULL, 0);
    histogram_add(&runner->tick_us, (clock_seconds() - began_s) * 1e6);
    if (runner->trace)
        trace_write_tick(runner->trace, runner->sim);
}

void runner_flush(Runner *runner) {
    if (runner->trace)
        fflush(runner->trace);
}

bool runner_finish(Runner *runner, Error *error) {
    bool ok = file_finish(runner->trace, runner->plan.trace_path, error);
    sim_destroy(runner->sim);
    *runner = (Runner){0};
    return ok;
}
