#include "round/report.h"

#include "core/json/writer.h"
#include "sim/missions.h"
#include "sim/outcome.h"

#include <inttypes.h>

const char *report_compiler(void) {
#ifdef __clang__
    return "clang " __clang_version__;
#else
    return "gcc " __VERSION__;
#endif
}

const char *report_outcome(Outcome outcome) {
    static const char *const NAMES[] = {"stopped", "won", "timeout", "lost"};
    return NAMES[outcome];
}

static void write_replay(JsonWriter *writer, const Round *round) {
    const Replay *replay = &round->replay;
    writer_begin_object(writer, "replay");
    writer_number(writer, "diverged_at", round->diverged_at ? (double)round->diverged_at : NAN);
    writer_integer(writer, "ticks", replay->tick_count);
    writer_boolean(writer, "complete", replay->complete);
    if (replay->complete) {
        writer_text(writer, "outcome", report_outcome(replay->outcome));
        writer_number(writer, "diameter", replay->diameter_m);
        writer_integer(writer, "picked", replay->picked_count);
    }
    writer_end_object(writer);
}

static void write_party(JsonWriter *writer, const Sim *sim) {
    writer_integer(writer, "leader", sim_leader(sim) - sim->balls);
    writer_begin_list(writer, "balls");
    for (const Ball *ball = sim->balls; ball < sim->balls + SIM_MAX_BALLS; ball++) {
        writer_begin_object(writer, NULL);
        writer_boolean(writer, "present", ball->present);
        writer_number(writer, "diameter", ball->diameter_m);
        writer_numbers(writer, "ball", ball->pose.position.raw, 3);
        writer_integer(writer, "picked", ball->picked_count);
        writer_end_object(writer);
    }
    writer_end_list(writer);
}

static void write_gifts(JsonWriter *writer, const Sim *sim) {
    static const char *const STATES[] = {"waiting", "stuck", "gone"};
    writer_begin_list(writer, "gifts");
    LIST_EACH (gift, sim->gifts) {
        const Shape *shape = &gift->kind.parts[0].shape;
        writer_begin_object(writer, NULL);
        writer_text(writer, "name", gift->kind.name);
        writer_text(writer, "state", STATES[gift->state]);
        writer_integer(writer, "tick", gift->tick);
        writer_precise(writer, "volume", gift->kind.volume_m3);
        writer_begin_list(writer, "outline");
        for (int i = 0; i < shape->point_count; i++)
            writer_numbers(writer, NULL, shape->outline[i].raw, 2);
        writer_end_list(writer);
        writer_end_object(writer);
    }
    writer_end_list(writer);
}

void report_write_round(JsonWriter *writer, const Round *round) {
    const Sim *sim = round->sim;
    const Ball *ball = &sim->balls[0];
    char hash[17];
    snprintf(hash, sizeof hash, "%016" PRIx64, sim_hash(sim));
    writer_text(writer, "outcome", report_outcome(sim->outcome));
    writer_number(writer, "seconds", sim_seconds(sim));
    writer_number(writer, "goal_at", sim->goal_tick ? sim->goal_at_s : NAN);
    writer_integer(writer, "stars", missions_stars(sim));
    writer_number(writer, "score", missions_score(sim));
    writer_integer(writer, "ticks", sim->tick);
    writer_number(writer, "diameter", ball->diameter_m);
    writer_numbers(writer, "ball", ball->pose.position.raw, 3);
    writer_integer(writer, "picked", ball->picked_count);
    writer_integer(writer, "left", sim->props_left);
    writer_text(writer, "hash", hash);
    writer_percentiles(writer, "tick_us", &round->tick_us);
    writer_integer(writer, "seed", (int64_t)sim->seed);
    writer_integer(writer, "sim_version", SIM_VERSION);
    writer_text(writer, "bullet", physics_version());
    writer_text(writer, "compiler", report_compiler());
    if (sim->party != PARTY_NONE)
        write_party(writer, sim);
    if (sim->gifts.count > 0)
        write_gifts(writer, sim);
    if (round->config.replay)
        write_replay(writer, round);
}
