#include "trial.h"

#include "core/file.h"
#include "invariants.h"
#include "round/replay_writer.h"
#include "round/settings.h"
#include "sim/outcome.h"

#include <string.h>

typedef struct {
    Expectation expectation;
    GraphPoints points;
} Plotted;

typedef struct {
    const TrialPlan *plan;
    TrialResult *result;
    Level *scaled_level;
    Sim *sim;
    Recorder recorder;
    Script scripts[SIM_MAX_BALLS];
    LIST(Command) commands;
    int next_command;
    ExpectationList expectations;
    LIST(Plotted) plotted; // one for each of those, where there is a graph
    Observation seen;
    Invariants invariants;
    bool breached;
} Trial;

static bool start_recording(Trial *trial, const char *level_text, Error *error) {
    const char *replay = trial->plan->replay;
    Path source = trial->plan->scenario->level_source, real;
    if (level_text) {
        source = paths_format("%s.level.json", replay);
        if (!file_write(source.text, level_text, strlen(level_text), error))
            return false;
    }
    bool is_file = strpbrk(source.text, "/.") && paths_resolve(source.text, &real);
    return recorder_open(&trial->recorder, replay, trial->sim, is_file ? real.text : source.text,
                         error);
}

static bool override_settings(const TrialPlan *plan, SimSettings *settings, Error *error) {
    bool ok = true;
    if (plan->seed >= 0)
        settings->seed = (uint64_t)plan->seed;
    for (int i = 0; i < plan->sets->count && ok; i++)
        ok = settings_assign(settings, plan->sets->items[i], error);
    for (int i = 0; i < plan->variation->count && ok; i++) {
        const char *assignment = plan->variation->assignments[i];
        if (vary_seed(assignment) >= 0)
            settings->seed = (uint64_t)vary_seed(assignment);
        else
            ok = settings_assign(settings, assignment, error);
    }
    return ok;
}

static bool start_round(Trial *trial, const char *level_text, Error *error) {
    const Scenario *scenario = trial->plan->scenario;
    if (trial->seen.scale != 1) {
        trial->scaled_level = level_parse(scenario->document.path, level_text, error);
        if (!trial->scaled_level)
            return false;
    }
    SimSettings settings = scenario->settings;
    settings.rules.goal_diameter_m *= trial->seen.scale;
    if (!override_settings(trial->plan, &settings, error))
        return false;
    trial->seen.sim = trial->sim =
        sim_create(trial->scaled_level ? trial->scaled_level : scenario->level, &settings, error);
    return trial->sim && (!trial->plan->replay || start_recording(trial, level_text, error));
}

static TickInput next_input(Trial *trial) {
    const Scenario *scenario = trial->plan->scenario;
    trial->commands.count = 0;
    for (; trial->next_command < scenario->commands.count &&
           scenario->commands.items[trial->next_command].tick <= trial->sim->tick;
         trial->next_command++) {
        Command command = scenario->commands.items[trial->next_command].command;
        if (command.type != COMMAND_SET_SPIN)
            command.offset = glms_vec3_scale(command.offset, (float)trial->seen.scale);
        LIST_PUSH(trial->commands, command);
    }
    TickInput input = {.commands = trial->commands.items, .command_count = trial->commands.count};
    for (int i = 0; i < SIM_MAX_BALLS; i++)
        input.inputs[i] = script_input(&trial->scripts[i], trial->sim->tick);
    return input;
}

// Returns whether the run is over.
static bool observe(Trial *trial, const TickInput *input) {
    const Sim *sim = trial->sim;
    probe_count_events(&trial->seen);
    Error breach, failure;
    if (!trial->breached && !invariants_hold(&trial->invariants, sim, input, &breach)) {
        error_set(&failure, "invariant: %s, at tick %d (%.3f s)", breach.text, sim->tick,
                  (double)sim->tick / SIM_TICK_HZ);
        LIST_PUSH(trial->result->failures, failure);
        trial->breached = true;
    }
    bool over = sim->outcome != OUTCOME_PLAYING || sim->tick == trial->plan->scenario->tick_count;
    LIST_EACH (expectation, trial->expectations)
        expectation_observe(expectation, &trial->seen, over);
    LIST_EACH (plotted, trial->plotted)
        LIST_PUSH(
            plotted->points,
            (GraphPoint){sim_seconds(sim), expectation_value(&plotted->expectation, &trial->seen)});
    return over;
}

static GraphPanel panel_of(const Expectation *expectation, GraphPoints points, int last_tick) {
    int until = expectation->until_tick < last_tick ? expectation->until_tick : last_tick;
    int from = expectation->when == WHEN_AT || expectation->when == WHEN_END
                   ? until
                   : expectation->from_tick;
    GraphPanel panel = {
        .title = expectation->name,
        .has_bounds = from <= until,
        .least = {(double)from / SIM_TICK_HZ, expectation->least},
        .most = {(double)until / SIM_TICK_HZ, expectation->greatest},
        .has_mark = expectation->judged && !expectation->met && isfinite(expectation->actual),
        .mark = {(double)expectation->actual_tick / SIM_TICK_HZ, expectation->actual}};
    LIST_PUSH(panel.lines, (GraphLine){"measured; green is what was expected", points});
    return panel;
}

static void fill_graph(Trial *trial) {
    bool all_are_met = true;
    LIST_EACH (expectation, trial->expectations)
        all_are_met &= expectation->met;
    for (int i = 0; i < trial->plotted.count; i++) {
        const Expectation *expectation = &trial->expectations.items[i];
        GraphPoints points = trial->plotted.items[i].points;
        if (all_are_met || !expectation->met)
            LIST_PUSH(trial->plan->graph->panels, panel_of(expectation, points, trial->sim->tick));
        else
            LIST_FREE(points);
    }
}

static void play(Trial *trial) {
    const Scenario *scenario = trial->plan->scenario;
    memcpy(trial->scripts, scenario->scripts, sizeof trial->scripts);
    LIST_EACH (expectation, scenario->expectations) {
        LIST_PUSH(trial->expectations, *expectation);
        if (trial->plan->graph)
            LIST_PUSH(trial->plotted, (Plotted){.expectation = *expectation});
    }
    for (TickInput input = {0}; !observe(trial, &input);) {
        input = next_input(trial);
        sim_step(trial->sim, &input);
        if (trial->recorder.file)
            recorder_add_tick(&trial->recorder, trial->sim, &input);
        for (int i = 0; i < trial->plan->trace_count; i++)
            trace_add_tick(&trial->plan->traces[i], trial->sim, NULL);
    }
    LIST_EACH (expectation, trial->expectations) {
        Error failure;
        if (!expectation_holds(expectation, trial->sim->tick, &failure))
            LIST_PUSH(trial->result->failures, failure);
        LIST_PUSH(trial->result->readings, expectation_reading(expectation));
    }
    fill_graph(trial);
    trial->result->hash = sim_hash(trial->sim);
}

bool trial_run(const TrialPlan *plan, TrialResult *result, Error *error) {
    double scale =
        plan->diameter_m > 0 ? plan->diameter_m / plan->scenario->level->ball.diameter_m : 1;
    Trial trial = {.plan = plan, .result = result, .seen.scale = scale};
    char *level_text = scenario_level_text(plan->scenario, scale);
    bool ok = start_round(&trial, level_text, error);
    if (ok)
        play(&trial);
    ok &= recorder_close(&trial.recorder, trial.sim, error);
    free(level_text);
    LIST_FREE(trial.plotted);
    LIST_FREE(trial.commands);
    LIST_FREE(trial.expectations);
    sim_destroy(trial.sim);
    level_destroy(trial.scaled_level);
    return ok;
}

void trial_result_destroy(TrialResult *result) {
    LIST_FREE(result->failures);
    LIST_FREE(result->readings);
}
