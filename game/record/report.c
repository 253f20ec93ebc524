#include "record/report.h"

#include "sim/round.h"

#include <inttypes.h>

#ifdef __clang__
#define COMPILER "clang " __clang_version__
#else
#define COMPILER "gcc " __VERSION__
#endif

const char *report_outcome(const Sim *sim) {
    static const char *const NAMES[] = {"stopped", "won", "timeout"};
    return NAMES[sim->outcome];
}

void report_write_round(JsonWriter *writer, const Sim *sim, const Histogram *tick_us) {
    const Ball *ball = &sim->balls[0];
    char hash[17];
    snprintf(hash, sizeof hash, "%016" PRIx64, sim_hash(sim));
    writer_text(writer, "outcome", report_outcome(sim));
    writer_number(writer, "seconds", round_seconds(sim));
    writer_integer(writer, "ticks", sim->tick);
    writer_number(writer, "diameter", ball->diameter_m);
    writer_numbers(writer, "ball", ball->pose.position.raw, 3);
    writer_integer(writer, "picked", ball->picked_count);
    writer_integer(writer, "left", sim->props_left);
    writer_text(writer, "hash", hash);
    writer_percentiles(writer, "tick_us", tick_us);
    writer_integer(writer, "seed", (int64_t)sim->seed);
    writer_integer(writer, "sim_version", SIM_VERSION);
    writer_text(writer, "bullet", physics_version());
    writer_text(writer, "compiler", COMPILER);
}
