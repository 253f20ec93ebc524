// What the coach adds to a frame, in `room`.
#include "benchmarks.h"
#include "core/histogram.h"
#include "planner/bot/bot.h"
#include "samples.h"
#include "sim/outcome.h"
#include "sim/sim.h"

enum { FRAME_HZ = 60, TICKS_PER_FRAME = SIM_TICK_HZ / FRAME_HZ };
// The novice plays for a while and then lets go, over and over, so that the coach plans from many
// places and at every size.
enum {
    PLAY_TICKS = 30 * SIM_TICK_HZ,
    REST_TICKS = 15 * SIM_TICK_HZ,
    MOST_TICKS = 1500 * SIM_TICK_HZ
};

// Only frames in which it is planning count, as the others would hide them.
static int time_frames(Sim *sim, Histogram *frame_us) {
    Coach coach = {0};
    coach_begin(&coach, sim, 0);
    Bot *bot = bot_create(sim, 0, SKILL_NOVICE, NULL);
    int hints = 0;
    while (sim->outcome == OUTCOME_PLAYING && sim->tick < MOST_TICKS) {
        double spent_us = 0;
        bool planned = false;
        for (int i = 0; i < TICKS_PER_FRAME; i++) {
            bool plays = sim->tick % (PLAY_TICKS + REST_TICKS) < PLAY_TICKS;
            Input input = plays ? bot_input(bot, sim, &coach) : (Input){0};
            sim_step(sim, &(TickInput){{input}, coach.commands, coach.command_count});
            double began_us = samples_clock_us();
            coach_watch(&coach, sim);
            spent_us += samples_clock_us() - began_us;
            planned |= coach.guide.surveying || coach.hint_is_new;
            hints += coach.hint_is_new;
        }
        if (planned)
            histogram_add(frame_us, spent_us);
    }
    bot_destroy(bot);
    coach_destroy(&coach);
    return hints;
}

bool coach_measure(Results *results, Error *error) {
    Level *level = level_load("room", error);
    if (!level)
        return false;
    SimSettings settings = sim_settings(level);
    Sim *sim = sim_create(level, &settings, error);
    Histogram frame_us = {0};
    bool hinted =
        sim && (time_frames(sim, &frame_us) > 0 || error_set(error, "the coach gave no hint"));
    if (hinted)
        LIST_PUSH(*results, (Result){"coach.frame_p99", "us", histogram_percentile(&frame_us, 99),
                                     1e6 / FRAME_HZ, "a frame at 60 a second", .most_ratio = 0.05});
    sim_destroy(sim);
    level_destroy(level);
    return hinted;
}
