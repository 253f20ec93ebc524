// The expert's whole round in `world`, doubling by doubling, against a bare floor.
#include "benchmarks.h"
#include "child.h"
#include "platform/clock.h"
#include "play.h"

static const double FLOOR_S = 8, LONGEST_S = 1800, FIRST_BALL_M = 0.05;
static const char *const BARE = "a bare floor", *const NO_OPTIONS[] = {NULL},
                         *const EXPERT[] = {"--bot", NULL};
enum { DOUBLINGS = 14 };

static void add_frames(Results *results, const Play *play, const Play *floor) {
    double longest_ms = 0;
    for (int i = 0; i < play->doubling_count; i++) {
        LIST_PUSH(*results, (Result){results_name("world.frame_from_%gm", FIRST_BALL_M * (1 << i)),
                                     "ms", play->frames_by_doubling[i].p50_ms, floor->frame_p50_ms,
                                     BARE, .most_ratio = 3.5});
        if (play->frames_by_doubling[i].most_ms > longest_ms)
            longest_ms = play->frames_by_doubling[i].most_ms;
    }
    LIST_PUSH(*results, (Result){"world.longest_frame", "ms", longest_ms, play->frame_p50_ms,
                                 "its median", .most_ours = 50});
    LIST_PUSH(*results, (Result){"world.tick_p99", "us", play->tick_p99_us, play->tick_us,
                                 "its median", .most_ours = 1000});
}

static bool time_check(const char *level, double *seconds, Error *error) {
    double began_s = clock_seconds();
    bool passed =
        child_run((const char *[]){"korokoro-level", "check", level, "--no-bot", NULL}, error);
    *seconds = clock_seconds() - began_s;
    return passed;
}

bool world_measure(Results *results, Error *error) {
    Play floor = {PLAY_BARE_FLOOR, NO_OPTIONS, .phones = 1, .seconds = FLOOR_S};
    Play play = {"world", EXPERT, .phones = 1, .seconds = LONGEST_S};
    // The expert studies a level before its first picture, which no player waits for.
    Play launch = {"world", NO_OPTIONS, .phones = 1, .seconds = 1};
    double check_s, town_check_s;
    if (!play_run(&floor, error) || !play_run(&launch, error) || !play_run(&play, error) ||
        !time_check("world", &check_s, error) || !time_check("town", &town_check_s, error))
        return false;
    if (play.doubling_count < DOUBLINGS)
        return error_set(error, "the expert did not win \"world\": try it in korokoro-sim");
    add_frames(results, &play, &floor);
    const Result rows[] = {
        {"world.launch", "ms", launch.start_ms, floor.start_ms, BARE, .most_ours = 2000},
        {"world.memory", "MB", play.peak_mb, floor.peak_mb, BARE, .most_ours = 600},
        {"world.check", "s", check_s, town_check_s, "checking the town", .most_ours = 20}};
    for (int row = 0; row < COUNT_OF(rows); row++)
        LIST_PUSH(*results, rows[row]);
    return true;
}
