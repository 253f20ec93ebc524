// libkorokoro-sim on two threads against one, and what a call costs beside a tick.
#include "benchmarks.h"
#include "core/parallel.h"
#include "korokoro_sim.h"
#include "platform/clock.h"
#include "samples.h"

enum { HANDLES = 2, EPISODES = 6, EPISODE_TICKS = 20 * KOROKORO_SIM_HZ, REPEATS = 7 };

typedef struct {
    KorokoroSim *sims[HANDLES];
    int ticks_at_once;
    int ticks[HANDLES];
} Episodes;

static void play_episodes(void *context, int handle) {
    Episodes *episodes = context;
    KorokoroSim *sim = episodes->sims[handle];
    int ticks = 0;
    for (int seed = 0; seed < EPISODES && korokoro_sim_reset(sim, seed); seed++) {
        for (int tick = 0; tick < EPISODE_TICKS; tick += episodes->ticks_at_once)
            ticks += korokoro_sim_step(sim, episodes->ticks_at_once);
    }
    episodes->ticks[handle] = ticks;
}

static double rounds_per_s(Episodes *episodes, int threads, int ticks_at_once) {
    episodes->ticks_at_once = ticks_at_once;
    double began_s = clock_seconds();
    parallel_run(&(ParallelJob){HANDLES, threads, episodes, play_episodes, NULL});
    return HANDLES * EPISODES / (clock_seconds() - began_s);
}

bool library_measure(Results *results, Error *error) {
    Episodes episodes = {0};
    bool ok = true;
    for (int i = 0; i < HANDLES && ok; i++) {
        episodes.sims[i] = korokoro_sim_open("desk", (const char *[]){"skill=evolved", NULL});
        ok = episodes.sims[i] || error_set(error, "%s", korokoro_sim_error());
    }
    Measurements one = {0}, two = {0}, by_tick = {0};
    for (int i = 0; i < REPEATS && ok; i++) {
        samples_add(&one, rounds_per_s(&episodes, 1, EPISODE_TICKS));
        samples_add(&two, rounds_per_s(&episodes, 2, EPISODE_TICKS));
        samples_add(&by_tick, rounds_per_s(&episodes, 1, 1));
        ok = episodes.ticks[0] == EPISODES * EPISODE_TICKS ||
             error_set(error, "the library's rounds ended early");
    }
    if (ok) {
        LIST_PUSH(*results, (Result){"library.two_threads", "rounds/s", samples_median(&two),
                                     samples_median(&one), "one thread", .least_ratio = 1.8});
        LIST_PUSH(*results, (Result){"library.tick_by_tick", "rounds/s", samples_median(&by_tick),
                                     samples_median(&one), .against = "a round in one call"});
    }
    for (int i = 0; i < HANDLES; i++)
        korokoro_sim_close(episodes.sims[i]);
    return ok;
}
