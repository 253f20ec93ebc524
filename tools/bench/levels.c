// Each shipped level over the expert's whole round, against a bare floor.
#include "benchmarks.h"
#include "play.h"

static const double FLOOR_S = 10, LONGEST_S = 1200;

#define LEVEL(name, most_ms)                                                                       \
    {                                                                                              \
        name, most_ms, {                                                                           \
            "levels." name "_frame_p50", "levels." name "_frame_p99", "levels." name "_memory",    \
                "levels." name "_start", "levels." name "_picture"                                 \
        }                                                                                          \
    }

static const struct {
    const char *name;
    double most_ms;
    const char *rows[5];
} LEVELS[] = {LEVEL("desk", 16.7), LEVEL("room", 16.7), LEVEL("garden", 33), LEVEL("town", 33)};

bool levels_measure(Results *results, Error *error) {
    Play floor = {"{\"ball\": {\"diameter\": 0.18},"
                  " \"scenery\": [{\"box\": [400, 1, 400], \"at\": [0, -0.5, 0]}]}",
                  (const char *[]){NULL}, .phones = 1, .seconds = FLOOR_S};
    if (!play_run(&floor, error))
        return false;
    for (int i = 0; i < COUNT_OF(LEVELS); i++) {
        Play play = {LEVELS[i].name, (const char *[]){"--bot", NULL}, .phones = 1,
                     .seconds = LONGEST_S};
        // The expert studies a level before its first picture, which no player waits for.
        Play start = {LEVELS[i].name, (const char *[]){NULL}, .phones = 1, .seconds = 1};
        if (!play_run(&play, error) || !play_run(&start, error))
            return false;
        const char *const *names = LEVELS[i].rows, *bare = "a bare floor";
        const Result rows[] = {
            {names[0], "ms", play.frame_p50_ms, floor.frame_p50_ms, bare,
             .most_ours = LEVELS[i].most_ms},
            {names[1], "ms", play.frame_p99_ms, play.frame_p50_ms, "its median", .most_ratio = 2},
            {names[2], "MB", play.peak_mb, floor.peak_mb, bare, .most_ours = 400},
            {names[3], "ms", start.start_ms, floor.start_ms, bare, .most_ours = 1000},
            {names[4], "kB", play.picture_kb, floor.picture_kb, bare, .most_ours = 90},
        };
        for (int row = 0; row < COUNT_OF(rows); row++)
            LIST_PUSH(*results, rows[row]);
    }
    return true;
}
