#include "search.h"

#include "core/log.h"
#include "wording.h"

#include <stdio.h>

static const struct {
    double least_growth, most_growth;
    double close, close_enough;      // ratios of times: to stop at once, and to count in the end
    double finest_step, widest_step; // ratios of growths
    double cut_off, last_cut_off;    // of the time wanted: a run is stopped there
    int most_trials;
} TUNING = {.least_growth = 0.001,
            .most_growth = 10000,
            .close = 1.05,
            .close_enough = 1.15,
            .finest_step = 1.015,
            .widest_step = 4,
            .cut_off = 1.5,
            .last_cut_off = 4,
            .most_trials = 14};

typedef struct {
    double growth;   // 0 for no such trial
    double median_s; // INFINITY where most runs were not won
} TuneTrial;

typedef struct {
    TuneSearch *search;
    BotBatch batch;
    double wanted_s;
    TuneTrial slow, fast, best; // the nearest on each side, and of all
    Runs runs;
    Error *error;
    bool failed;
} Searcher;

// To three digits, and exactly the number that a file with those digits gives.
static double as_written(double growth) {
    char digits[32];
    snprintf(digits, sizeof digits, "%.3g",
             glm_clamp((float)growth, TUNING.least_growth, TUNING.most_growth));
    return strtod(digits, NULL);
}

static double ratio(double a, double b) {
    return fmax(a / b, b / a);
}

static void run_batch(Searcher *searcher, double growth, double cut_off, Runs *runs) {
    BotBatch batch = searcher->batch;
    Phrase task = phrase("growth %g", growth);
    batch.settings.rules.growth = growth;
    batch.only_proves = cut_off == 0;
    batch.limit_s = cut_off * searcher->wanted_s;
    batch.task = task.text;
    searcher->failed = searcher->failed || !runs_play(&batch, runs, searcher->error);
    if (!searcher->failed && !batch.only_proves)
        log_line("%s: %s", task.text, wording_runs(runs, batch.skill, 0).text);
}

static bool is_proved(Searcher *searcher, double growth) {
    run_batch(searcher, growth, 0, &searcher->runs);
    int rejected = runs_tally(&searcher->runs).ends[RUN_REJECTED];
    if (rejected > 0 && !searcher->failed)
        log_line("growth %g: the proof rejects it on %d of %d seeds", growth, rejected,
                 searcher->runs.count);
    return rejected == 0 && !searcher->failed;
}

// Outward from the level's own both ways, since too much growth can shut a door. Returns 0 for
// none.
static double first_proved(Searcher *searcher) {
    double own = searcher->batch.settings.rules.growth, up = as_written(own > 0 ? own : 1),
           down = up;
    if (is_proved(searcher, up))
        return up;
    for (bool moved = true; moved && !searcher->failed;) {
        double higher = as_written(2 * up), lower = as_written(down / 2);
        if (higher > up && is_proved(searcher, higher))
            return higher;
        if (lower < down && is_proved(searcher, lower))
            return lower;
        moved = higher > up || lower < down;
        up = higher;
        down = lower;
    }
    return 0;
}

// `wanted`, or as near to it from `proved` as the proof allows.
static double nearest_proved(Searcher *searcher, double proved, double wanted) {
    if (wanted == proved || is_proved(searcher, wanted))
        return wanted;
    while (ratio(proved, wanted) > TUNING.finest_step && !searcher->failed) {
        double middle = as_written(sqrt(proved * wanted));
        *(is_proved(searcher, middle) ? &proved : &wanted) = middle;
    }
    return proved;
}

static void try_growth(Searcher *searcher, double growth) {
    run_batch(searcher, growth, TUNING.cut_off, &searcher->runs);
    TuneTrial trial = {growth, runs_tally(&searcher->runs).median_s};
    *(trial.median_s > searcher->wanted_s ? &searcher->slow : &searcher->fast) = trial;
    if (searcher->best.growth > 0 && ratio(trial.median_s, searcher->wanted_s) >
                                         ratio(searcher->best.median_s, searcher->wanted_s))
        return;
    searcher->best = trial;
    Runs worse = searcher->search->runs;
    searcher->search->runs = searcher->runs;
    searcher->runs = worse;
}

// Time goes roughly as a power of growth. Returns 0 where there is nothing left to try.
static double next_growth(Searcher *searcher) {
    TuneTrial slow = searcher->slow, fast = searcher->fast;
    if (slow.growth > 0 && fast.growth > 0) {
        if (ratio(slow.growth, fast.growth) <= TUNING.finest_step)
            return 0;
        float share = isfinite(slow.median_s) ? (float)(log(searcher->wanted_s / fast.median_s) /
                                                        log(slow.median_s / fast.median_s))
                                              : 0.5f;
        double between =
            fast.growth * pow(slow.growth / fast.growth, glm_clamp(share, 0.25f, 0.75f));
        double next = nearest_proved(searcher, fast.growth, as_written(between));
        return next == fast.growth || next == slow.growth ? 0 : next;
    }
    TuneTrial last = slow.growth > 0 ? slow : fast;
    // A step of at least a quarter, or a level on which growth hardly matters would use every
    // trial.
    double step = fmin(fmax(ratio(last.median_s, searcher->wanted_s), 1.25), TUNING.widest_step);
    double next =
        nearest_proved(searcher, last.growth,
                       as_written(slow.growth > 0 ? last.growth * step : last.growth / step));
    return ratio(next, last.growth) <= TUNING.finest_step ? 0 : next;
}

static SearchEnd judge(const Searcher *searcher) {
    if (searcher->best.growth == 0)
        return SEARCH_UNWINNABLE;
    if (ratio(searcher->best.median_s, searcher->wanted_s) <= TUNING.close_enough)
        return SEARCH_FOUND;
    if (searcher->slow.growth > 0 && searcher->fast.growth > 0)
        return SEARCH_UNEVEN;
    return searcher->fast.growth > 0 ? SEARCH_ALWAYS_FASTER : SEARCH_ALWAYS_SLOWER;
}

bool search_growth(TuneSearch *search, BotBatch batch, double wanted_s, Error *error) {
    Searcher searcher = {search, batch, wanted_s, .error = error};
    double growth = first_proved(&searcher);
    for (int trial = 1; growth > 0 && !searcher.failed; trial++) {
        try_growth(&searcher, growth);
        bool done =
            ratio(searcher.best.median_s, wanted_s) <= TUNING.close || trial == TUNING.most_trials;
        growth = done ? 0 : next_growth(&searcher);
    }
    search->growth = searcher.best.growth;
    // The spread that is reported should not end at the search's own cut.
    if (runs_tally(&search->runs).ends[RUN_TOO_SLOW] > 0)
        run_batch(&searcher, search->growth, TUNING.last_cut_off, &search->runs);
    search->end = judge(&searcher);
    LIST_FREE(searcher.runs);
    return !searcher.failed;
}
