#include "record/report.h"

#include "sim/round.h"

#include <inttypes.h>

const char *report_compiler(void) {
#ifdef __clang__
    return "clang " __clang_version__;
#else
    return "gcc " __VERSION__;
#endif
}

const char *report_outcome(Outcome outcome) {
    static const char *const NAMES[] = {"stopped", "won", "timeout"};
    return NAMES[outcome];
}

static void write_replay(JsonWriter *writer, const Runner *runner) {
    const Replay *replay = &runner->replay;
    writer_begin_object(writer, "replay");
    writer_number(writer, "diverged_at", runner->diverged_at ? (double)runner->diverged_at : NAN);
    writer_integer(writer, "ticks", replay->tick_count);
    writer_boolean(writer, "complete", replay->complete);
    if (replay->complete) {
        writer_text(writer, "outcome", report_outcome(replay->outcome));
        writer_number(writer, "diameter", replay->diameter_m);
        writer_integer(writer, "picked", replay->picked_count);
    }
    writer_end_object(writer);
}

void report_write_round(JsonWriter *writer, const Runner *runner) {
    const Sim *sim = runner->sim;
    const Ball *ball = &sim->balls[0];
    char hash[17];
    snprintf(hash, sizeof hash, "%016" PRIx64, sim_hash(sim));
    writer_text(writer, "outcome", report_outcome(sim->outcome));
    writer_number(writer, "seconds", round_seconds(sim));
    writer_integer(writer, "ticks", sim->tick);
    writer_number(writer, "diameter", ball->diameter_m);
    writer_numbers(writer, "ball", ball->pose.position.raw, 3);
    writer_integer(writer, "picked", ball->picked_count);
    writer_integer(writer, "left", sim->props_left);
    writer_text(writer, "hash", hash);
    writer_percentiles(writer, "tick_us", &runner->tick_us);
    writer_integer(writer, "seed", (int64_t)sim->seed);
    writer_integer(writer, "sim_version", SIM_VERSION);
    writer_text(writer, "bullet", physics_version());
    writer_text(writer, "compiler", report_compiler());
    if (runner->plan.replay)
        write_replay(writer, runner);
}
