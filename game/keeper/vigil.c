#include "keeper/vigil.h"

#include "base/error.h"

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
} TUNING = {2.5, 1, 3, 5, 10, 120, 3, 8, 0.25, 10, 0.125, 2};

void vigil_begin_life(Vigil *vigil, double now_s) {
    *vigil = (Vigil){.lives = vigil->lives + 1,
                     .short_lives = vigil->short_lives,
                     .failed_starts = vigil->failed_starts,
                     .start_took_s = vigil->start_took_s,
                     .looked_s = now_s};
}

static double patience_s(const Vigil *vigil) {
    if (vigil->has_started)
        return fmax(TUNING.hang_s, vigil->slowness_s);
    if (vigil->lives == 1)
        return TUNING.longest_start_s;
    double usual_s = TUNING.hang_s + TUNING.start_margin * vigil->start_took_s;
    return fmin(ldexp(usual_s, vigil->failed_starts), TUNING.longest_start_s);
}

bool vigil_look(Vigil *vigil, Pulse pulse, double now_s) {
    double elapsed_s = fmin(now_s - vigil->looked_s, TUNING.longest_gap_s);
    vigil->looked_s = now_s;
    vigil->lived_s += elapsed_s;
    vigil->silent_s += elapsed_s;
    vigil->quitting_s += pulse.told_to_quit ? elapsed_s : 0;
    vigil->stopped_s = pulse.stopped ? vigil->stopped_s + elapsed_s : 0;
    if (pulse.beats != vigil->beats) {
        if (!vigil->has_started)
            vigil->start_took_s = vigil->lived_s;
        // Restarting a machine that is only slow, or busy, would never let it finish a frame.
        double allowed_s = !vigil->has_started  ? vigil->lived_s
                           : vigil->was_excused ? 0
                                                : TUNING.slow_margin * vigil->silent_s;
        vigil->slowness_s =
            fmax(allowed_s, vigil->slowness_s * exp(-vigil->silent_s / TUNING.slow_memory_s));
        vigil->has_beaten = true;
        vigil->has_started |= pulse.beats > TUNING.first_beats;
        vigil->beats = pulse.beats;
        vigil->silent_s = 0;
    }
    vigil->was_excused = pulse.excused_s > 0;
    bool overdue = pulse.told_to_quit ? vigil->quitting_s > TUNING.quit_s
                                      : vigil->silent_s > patience_s(vigil) + pulse.excused_s;
    overdue |= vigil->stopped_s > TUNING.stopped_s;
    if (!overdue || vigil->has_hung)
        return false;
    vigil->has_hung = true;
    return true;
}

double vigil_end_life(Vigil *vigil, int exit_status) {
    // Someone is there to see a first start fail. Later, whatever stops one may yet pass.
    bool never_ran = vigil->lives == 1 && !vigil->has_beaten;
    bool chose_to = exit_status == 0 || (exit_status == EXIT_BAD_INPUT && vigil->has_beaten);
    if (never_ran || chose_to || vigil->quitting_s > 0)
        return -1;
    vigil->failed_starts = vigil->has_started ? 0 : vigil->failed_starts + 1;
    bool was_short = vigil->lived_s < TUNING.short_life_s || !vigil->has_started;
    vigil->short_lives = was_short ? vigil->short_lives + 1 : 0;
    if (vigil->has_hung || vigil->short_lives < 2)
        return 0;
    return fmin(ldexp(TUNING.first_wait_s, vigil->short_lives - 2), TUNING.longest_wait_s);
}
