// Pictures at full detail against exact ones, over the expert's round and over its first 20 s.
#include "benchmarks.h"
#include "comparison.h"
#include "gfx/window.h"

static const char *const LEVELS[] = {"desk", "room", "garden", "town"};
static const double LEAST_DECIBELS = 27;

static bool add(Results *results, LikenessRun comparison, const char *span, Error *error) {
    if (!comparison_run(&comparison, error))
        return false;
    LIST_PUSH(*results,
              (Result){results_name("likeness.%s_%s", comparison.level, span), "dB",
                       comparison.mean_decibels, comparison.worst.decibels,
                       "the worst picture; ours is the mean", .least_ours = LEAST_DECIBELS});
    return true;
}

bool likeness_measure(Results *results, Error *error) {
    Window window;
    bool ok = window_open(&window, "", BOT_VIEW_WIDTH, BOT_VIEW_HEIGHT, true, error);
    for (int i = 0; i < COUNT_OF(LEVELS) && ok; i++)
        ok = add(results, (LikenessRun){LEVELS[i], 1, .most_s = 20}, "start", error) &&
             add(results, (LikenessRun){LEVELS[i], 3, .most_s = INFINITY}, "round", error);
    window_close(&window);
    return ok;
}
