// Each shipped level over the expert's first 20 s and whole round, against a bare floor.
#include "benchmarks.h"
#include "play.h"

static const double FLOOR_S = 8, START_S = 20, LONGEST_S = 1200;
static const char *const BARE = "a bare floor", *const NO_OPTIONS[] = {NULL},
                         *const EXPERT[] = {"--bot", NULL};

static const struct {
    const char *name;
    double most_frames, most_delays; // of a bare floor's
} LEVELS[] = {{"desk", 2, 1.3}, {"room", 2, 1.3}, {"garden", 3, 1.7}, {"town", 3, 1.7}};

static void add_span(Results *results, int level, const char *span, const Play *play,
                     const Play *floor) {
    const char *name = results_name("levels.%s_%s", LEVELS[level].name, span);
    const Result rows[] = {{results_name("%s_frame", name), "ms", play->frame_p50_ms,
                            floor->frame_p50_ms, BARE, .most_ratio = LEVELS[level].most_frames},
                           {results_name("%s_frame_p99", name), "ms", play->frame_p99_ms,
                            play->frame_p50_ms, "its median", .most_ratio = 2},
                           {results_name("%s_delay", name), "ms", play->delay_p50_ms,
                            floor->delay_p50_ms, BARE, .most_ratio = LEVELS[level].most_delays},
                           {results_name("%s_delay_p99", name), "ms", play->delay_p99_ms,
                            floor->delay_p50_ms, "a bare floor's median",
                            .most_ratio = 2 * LEVELS[level].most_delays},
                           {results_name("%s_picture", name), "kB", play->picture_kb,
                            floor->picture_kb, BARE, .most_ours = 60}};
    for (int row = 0; row < COUNT_OF(rows); row++)
        LIST_PUSH(*results, rows[row]);
}

static bool measure(Results *results, int level, bool is_whole, Error *error) {
    const char *name = LEVELS[level].name;
    Play floor = {PLAY_BARE_FLOOR, NO_OPTIONS, .phones = 1, .seconds = FLOOR_S};
    Play play = {name, EXPERT, .phones = 1, .seconds = is_whole ? LONGEST_S : START_S};
    if (!play_run(&floor, error) || !play_run(&play, error))
        return false;
    add_span(results, level, is_whole ? "round" : "start", &play, &floor);
    if (!is_whole)
        return true;
    // The expert studies a level before its first picture, which no player waits for.
    Play launch = {name, NO_OPTIONS, .phones = 1, .seconds = 1};
    LIST_PUSH(*results, (Result){results_name("levels.%s_memory", name), "MB", play.peak_mb,
                                 floor.peak_mb, BARE, .most_ours = 400});
    bool launched = play_run(&launch, error);
    LIST_PUSH(*results, (Result){results_name("levels.%s_launch", name), "ms", launch.start_ms,
                                 floor.start_ms, BARE, .most_ours = 1000});
    return launched;
}

static bool measure_all(Results *results, bool is_whole, Error *error) {
    bool ok = true;
    for (int level = 0; level < COUNT_OF(LEVELS) && ok; level++)
        ok = measure(results, level, is_whole, error);
    return ok;
}

bool starts_measure(Results *results, Error *error) {
    return measure_all(results, false, error);
}

bool levels_measure(Results *results, Error *error) {
    return measure_all(results, true, error);
}
