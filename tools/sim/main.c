// korokoro-sim: the simulation alone, as fast as it goes.
#include "base/clock.h"
#include "base/file.h"
#include "base/options.h"
#include "record/report.h"
#include "record/script.h"
#include "record/trace.h"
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

static bool play(const Request *request, Sim *sim, Script *script, Error *error) {
    FILE *trace = request->trace ? file_create(request->trace, error) : NULL;
    if (request->trace && !trace)
        return false;
    Histogram tick_us = {0};
    while (sim->outcome == OUTCOME_PLAYING && sim->tick < llround(request->seconds * SIM_TICK_HZ)) {
        Input inputs[SIM_MAX_BALLS] = {script_input(script, sim->tick)};
        double began = clock_seconds();
        sim_step(sim, inputs, NULL, 0);
        histogram_add(&tick_us, (clock_seconds() - began) * 1e6);
        if (trace)
            trace_write_tick(trace, sim);
    }
    print_report(request, sim, &tick_us);
    return file_finish(trace, request->trace, error);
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
    Sim *sim = NULL;
    if (level && (!request.input || script_load(&script, request.input, &error))) {
        SimSettings settings = sim_settings(level);
        settings.seed = (uint64_t)request.seed;
        sim = sim_create(level, &settings, &error);
    }
    bool ok = sim && play(&request, sim, &script, &error);
    sim_destroy(sim);
    script_destroy(&script);
    level_destroy(level);
    return ok ? EXIT_SUCCESS : error_report(&error, EXIT_BAD_INPUT);
}
