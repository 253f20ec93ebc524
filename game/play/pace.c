#include "play/pace.h"

#include <math.h>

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
