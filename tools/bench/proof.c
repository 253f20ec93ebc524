// What `korokoro-level check --no-bot` does, on two levels of 20,000 props.
#include "planner/proof/proof.h"
#include "benchmarks.h"
#include "planner/proof/faults.h"
#include "platform/libc.h"
#include "samples.h"
#include "sim/sim.h"

#include <stdio.h>

enum { PROPS = 20000, ROUNDS = 3, HALL_KINDS = 4, TOWN_KINDS = 40, TOWN_BLOCKS = 30 };

static void write_cube_kinds(FILE *out, int count, double first_m, double step) {
    fprintf(out, "\"kinds\": {");
    for (int kind = 0; kind < count; kind++) {
        double side_m = first_m * pow(step, kind);
        fprintf(out, "\"k%d\": {\"parts\": [{\"box\": [%f, %f, %f]}]},", kind, side_m, side_m,
                side_m);
    }
    fprintf(out, "}, ");
}

static void write_scatter(FILE *out, int kind, int count, double half_m) {
    fprintf(out, "{\"kind\": \"k%d\", \"count\": %d, \"area\": [[%f, %f], [%f, %f]]},", kind, count,
            -half_m, -half_m, half_m, half_m);
}

// Every prop is the goal, so those by the walls must be found before the ball outgrows them.
static void write_hall(FILE *out) {
    fprintf(out, "{\"ball\": {}, \"rules\": {\"growth\": 4}, \"scenery\": [{\"box\": [200, 1, "
                 "200], \"at\": [0, -0.5, 0]},"
                 "{\"box\": [200, 3, 0.2], \"at\": [0, 1.5, 0], \"ring\": {\"count\": 4, "
                 "\"radius\": 99.1}}], ");
    write_cube_kinds(out, HALL_KINDS, 0.02, 1.8);
    fprintf(out, "\"scatter\": [");
    for (int kind = 0; kind < HALL_KINDS; kind++)
        write_scatter(out, kind, PROPS / HALL_KINDS, 99);
    fprintf(out, "]}");
}

// From 50 cm to 50 m among 900 buildings. Small props are the most numerous, and nearest the start.
static void write_town(FILE *out) {
    const double step = 1.137, thinning = pow(step, -1.3);
    fprintf(
        out,
        "{\"ball\": {\"diameter\": 0.5}, \"rules\": {\"stick_ratio\": 0.1, \"goal_diameter\": 50},"
        "\"scenery\": [{\"box\": [2000, 10, 2000], \"at\": [0, -5, 0]}, {\"box\": [7, 8, 5], "
        "\"heading\": 20,"
        "\"grid\": {\"count\": [%d, 1, %d], \"step\": [20, 0, 20]}}], ",
        TOWN_BLOCKS, TOWN_BLOCKS);
    write_cube_kinds(out, TOWN_KINDS, 0.12, step);
    fprintf(out, "\"scatter\": [");
    for (int kind = TOWN_KINDS - 1; kind >= 0; kind--)
        write_scatter(out, kind, (int)fmax(12, ceil(PROPS * (1 - thinning) * pow(thinning, kind))),
                      fmin(18 * pow(step, kind), 900));
    fprintf(out, "]}");
}

static bool time_once(const char *text, Measurements *all_ms, Measurements *load_ms, Error *error) {
    double began_us = samples_clock_us();
    Level *level = level_parse("the benchmark's level", text, error);
    if (!level)
        return false;
    SimSettings settings = sim_settings(level);
    Sim *sim = sim_create(level, &settings, error);
    samples_add(load_ms, (samples_clock_us() - began_us) / 1e3);
    Proof proof = {0};
    Faults faults = {0};
    if (sim) {
        proof_run(&proof, sim);
        faults_find(&faults, sim);
    }
    samples_add(all_ms, (samples_clock_us() - began_us) / 1e3);
    bool proved =
        sim && (proof.winnable || error_set(error, "the proof failed on a level that can be won"));
    faults_destroy(&faults);
    proof_destroy(&proof);
    sim_destroy(sim);
    level_destroy(level);
    return proved;
}

static bool measure(const char *name, void (*write)(FILE *), Results *results, Error *error) {
    char *text = NULL;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    write(out);
    fclose(out);
    Measurements all_ms = {0}, load_ms = {0};
    bool fine = true;
    for (int round = 0; round < ROUNDS && fine; round++)
        fine = time_once(text, &all_ms, &load_ms, error);
    free(text);
    if (fine)
        LIST_PUSH(*results, (Result){name, "ms", samples_median(&all_ms), samples_median(&load_ms),
                                     "only loading it", .most_ours = 2000});
    return fine;
}

bool proof_measure(Results *results, Error *error) {
    return measure("proof.hall_20k", write_hall, results, error) &&
           measure("proof.town_20k", write_town, results, error);
}
