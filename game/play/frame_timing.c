#include "play/frame_timing.h"

#include "core/hash.h"
#include "play/mode.h"
#include "sim/input.h"

#include <math.h>
#include <stdlib.h>

static const double SHORTEST_INTERVAL_S = 0.001, LONGEST_INTERVAL_S = 1e9, LONGEST_OWED_S = 0.25;
static const double ROUNDING = 1e-9;

double film_parse_interval(const char *text) {
    char *end;
    double seconds = strtod(text, &end);
    if (*end == '/')
        seconds /= strtod(end + 1, &end);
    return !*end && seconds >= SHORTEST_INTERVAL_S && seconds <= LONGEST_INTERVAL_S ? seconds : 0;
}

Film film_begin(double interval_s) {
    double steps = ceil(interval_s * SIM_TICK_HZ - ROUNDING);
    return (Film){.step_s = interval_s / steps, .steps_a_frame = (int64_t)steps};
}

void film_owe(Film *film, double elapsed_s) {
    film->owed_s = fmin(film->owed_s + elapsed_s, LONGEST_OWED_S);
}

bool film_step(Film *film) {
    if (film->owed_s < film->step_s || film_frame_is_due(film))
        return false;
    film->owed_s -= film->step_s;
    film->steps++;
    return true;
}

bool film_frame_is_due(const Film *film) {
    return film->steps >= film->frames * film->steps_a_frame;
}

double film_seconds(const Film *film) {
    return (double)film->steps * film->step_s;
}

static const double VSYNC_LEEWAY = 0.99; // where the display sets the pace, the timer must not
static const double SMOOTH_FRAME_S = 1.0 / 60;
static const double COARSER_A_LATE_S = 12, FINER_A_S = 0.12, LONGEST_COUNTED_S = 0.004;
static const float LEAST_DETAIL = 0.45f;

double pace_end_frame(Pace *pace, double now_s, int frames_per_s) {
    double frame_s = 1.0 / frames_per_s, wanted_s = fmax(frame_s, SMOOTH_FRAME_S);
    // Early frames make up for late ones, so that jitter alone costs no detail.
    double late_s = fmax(fmin(now_s - pace->ended_s - wanted_s, LONGEST_COUNTED_S),
                         frame_s < wanted_s ? 0 : -LONGEST_COUNTED_S);
    pace->coarseness =
        (float)fmin(fmax(pace->coarseness + late_s * COARSER_A_LATE_S - frame_s * FINER_A_S, 0), 1);
    pace->ended_s = now_s;
    pace->due_s = fmax(pace->due_s + VSYNC_LEEWAY * frame_s, now_s - 2 * frame_s);
    return fmax(pace->due_s - now_s, 0);
}

float pace_detail(const Pace *pace) {
    return 1 - (1 - LEAST_DETAIL) * pace->coarseness;
}

// A title or a result moves, and is given time to be admired.
static const double STILL_AFTER_S = 1, MOVING_AFTER_S = 20, DRAW_EVERY_S = 0.5;

static uint64_t hash_of(const Session *session, const Seats *seats) {
    uint64_t hash = hash_bytes(HASH_START, &session->phase, sizeof session->phase);
    hash = hash_bytes(hash, &session->gathered_s, sizeof session->gathered_s);
    for (const ServerPhone *phone = seats->phones; phone < seats->phones + seats->phone_count;
         phone++)
        hash = hash_bytes(hash_bytes(hash, &phone->id, sizeof phone->id), phone->input.presses,
                          sizeof phone->input.presses);
    return hash;
}

bool rest_follow(Rest *rest, const Session *session, const Seats *seats, bool stirred,
                 double elapsed_s) {
    bool is_still =
        session->phase == PHASE_PAUSED || (session->frozen && !session_is_flying(session));
    bool may_rest = !session->mode->runs_itself &&
                    (is_still || session->phase == PHASE_TITLE || session->phase == PHASE_RESULT);
    uint64_t seen = hash_of(session, seats);
    rest->quiet_s = may_rest && !stirred && seen == rest->seen ? rest->quiet_s + elapsed_s : 0;
    rest->seen = seen;
    rest->is_resting = rest->quiet_s >= (is_still ? STILL_AFTER_S : MOVING_AFTER_S);
    rest->undrawn_s += elapsed_s;
    if (rest->is_resting && rest->undrawn_s < DRAW_EVERY_S)
        return false;
    rest->undrawn_s = 0;
    return true;
}
