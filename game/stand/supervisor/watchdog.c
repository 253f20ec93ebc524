#include "stand/supervisor/watchdog.h"

#include "core/error.h"

#include <math.h>

// The game should be back within 5 s: `hang_s` or `longest_wait_s`, and then a start.
static const struct {
    double hang_s, stopped_s;
    unsigned first_beats;                 // these frames compile the shaders, and count as starting
    double slow_margin, slow_memory_s;    // a slow game may take this many times a recent frame
    double longest_start_s, start_margin; // a later start may take this many times the last
    double quit_s;
    double longest_gap_s;
    double short_life_s, first_wait_s, longest_wait_s;
} TUNING = {.hang_s = 2.5,
            .stopped_s = 1,
            .first_beats = 3,
            .slow_margin = 5,
            .slow_memory_s = 10,
            .longest_start_s = 120,
            .start_margin = 3,
            .quit_s = 8,
            .longest_gap_s = 0.25,
            .short_life_s = 10,
            .first_wait_s = 0.125,
            .longest_wait_s = 2};

void watchdog_begin_life(Watchdog *watchdog, double now_s) {
    *watchdog = (Watchdog){.lives = watchdog->lives + 1,
                           .short_lives = watchdog->short_lives,
                           .failed_starts = watchdog->failed_starts,
                           .start_took_s = watchdog->start_took_s,
                           .looked_s = now_s};
}

static double patience_s(const Watchdog *watchdog) {
    if (watchdog->has_started)
        return fmax(TUNING.hang_s, watchdog->slowness_s);
    if (watchdog->lives == 1)
        return TUNING.longest_start_s;
    double usual_s = TUNING.hang_s + TUNING.start_margin * watchdog->start_took_s;
    return fmin(ldexp(usual_s, watchdog->failed_starts), TUNING.longest_start_s);
}

bool watchdog_look(Watchdog *watchdog, Heartbeat pulse, double now_s) {
    double elapsed_s = fmin(now_s - watchdog->looked_s, TUNING.longest_gap_s);
    watchdog->looked_s = now_s;
    watchdog->lived_s += elapsed_s;
    watchdog->silent_s += elapsed_s;
    watchdog->quitting_s += pulse.told_to_quit ? elapsed_s : 0;
    watchdog->stopped_s = pulse.stopped ? watchdog->stopped_s + elapsed_s : 0;
    if (pulse.beats != watchdog->beats) {
        if (!watchdog->has_started)
            watchdog->start_took_s = watchdog->lived_s;
        // Restarting a machine that is only slow, or busy, would never let it finish a frame.
        double allowed_s = !watchdog->has_started  ? watchdog->lived_s
                           : watchdog->was_excused ? 0
                                                   : TUNING.slow_margin * watchdog->silent_s;
        watchdog->slowness_s =
            fmax(allowed_s, watchdog->slowness_s * exp(-watchdog->silent_s / TUNING.slow_memory_s));
        watchdog->has_beaten = true;
        watchdog->has_started |= pulse.beats > TUNING.first_beats;
        watchdog->beats = pulse.beats;
        watchdog->silent_s = 0;
    }
    watchdog->was_excused = pulse.excused_s > 0;
    bool overdue = pulse.told_to_quit ? watchdog->quitting_s > TUNING.quit_s
                                      : watchdog->silent_s > patience_s(watchdog) + pulse.excused_s;
    overdue |= watchdog->stopped_s > TUNING.stopped_s;
    if (!overdue || watchdog->has_hung)
        return false;
    watchdog->has_hung = true;
    return true;
}

double watchdog_end_life(Watchdog *watchdog, int exit_status) {
    // Someone is there to see a first start fail. Later, whatever stops one may yet pass.
    bool never_ran = watchdog->lives == 1 && !watchdog->has_beaten;
    bool chose_to = exit_status == 0 || (exit_status == EXIT_BAD_INPUT && watchdog->has_beaten);
    if (never_ran || chose_to || watchdog->quitting_s > 0)
        return -1;
    watchdog->failed_starts = watchdog->has_started ? 0 : watchdog->failed_starts + 1;
    bool was_short = watchdog->lived_s < TUNING.short_life_s || !watchdog->has_started;
    watchdog->short_lives = was_short ? watchdog->short_lives + 1 : 0;
    if (watchdog->has_hung || watchdog->short_lives < 2)
        return 0;
    return fmin(ldexp(TUNING.first_wait_s, watchdog->short_lives - 2), TUNING.longest_wait_s);
}
