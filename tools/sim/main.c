// korokoro-sim: the simulation alone, as fast as it goes.

#include "base/options.h"
#include "record/report.h"
#include "record/runner.h"
#include "record/script.h"
#include "sim/round.h"

typedef struct {
    const char *level, *input, *trace;
    double seconds, seed;
    bool json;
} Request;

static void print_report(const Request *request, const Sim *sim, const Histogram *tick_us) {
    if (!request->json) {
        printf("%s after %.2f s: %.4f m across, %d picked up, %d left\n", report_outcome(sim),
               round_seconds(sim), sim->balls[0].diameter_m, sim->balls[0].picked_count,
               sim->props_left);
        return;
    }
    JsonWriter writer = {.file = stdout};
    writer_begin_object(&writer, NULL);
    report_write_round(&writer, sim, tick_us);
    writer_end_object(&writer);
}

static bool play(const Request *request, const Level *level, Script *script, Error *error) {
    RunnerPlan plan = {level, sim_settings(level), request->trace};
    plan.settings.seed = (uint64_t)request->seed;
    Runner runner;
    bool ok = runner_start(&runner, &plan, error);
    while (ok && !runner_has_ended(&runner) &&
           runner.sim->tick < llround(request->seconds * SIM_TICK_HZ))
        runner_step(&runner, script_input(script, runner.sim->tick));
    if (ok)
        print_report(request, runner.sim, &runner.tick_us);
    return runner_finish(&runner, error) && ok;
}

int main(int argc, char **argv) {
    Request request = {.seconds = 3600, .seed = 1};
    const Option options[] = {
        {"input", "FILE", "what the player does; default: nothing", .text = &request.input},
        {"seconds", "N", "stop after N simulated seconds (3600)", .number = &request.seconds,
         .max = 1e7},
        {"seed", "N", "decides where scattered props go (1)", .number = &request.seed, .max = 9e15},
        {"trace", "FILE", "write one line of JSON for each tick", .text = &request.trace},
        {"json", NULL, "print the report as JSON", .flag = &request.json},
    };
    const Program program = {"korokoro-sim",
                             "LEVEL [OPTIONS]",
                             "Runs a level with no window.",
                             options,
                             COUNT_OF(options),
                             1,
                             1};
    options_parse(&program, argc, argv);

    Error error;
    Script script = {0};
    Level *level = level_load(argv[1], &error);
    bool ok = level && (!request.input || script_load(&script, request.input, &error)) &&
              play(&request, level, &script, &error);
    script_destroy(&script);
    level_destroy(level);
    return ok ? EXIT_SUCCESS : error_report(&error, EXIT_BAD_INPUT);
}
