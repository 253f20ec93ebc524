// One run of the real game, off screen at 1280x720 and full detail, with phones that watch at
// 640x360.
#pragma once

#include "core/error.h"

enum { PLAY_MOST_DOUBLINGS = 16 };

// Set the first group and zero the rest.
typedef struct {
    const char *level;          // a name, or the text of a level if it begins with a brace
    const char *const *options; // for the game; ends with NULL
    int phones;
    double seconds; // at most; it ends with the round

    double frame_p50_ms, frame_p99_ms, tick_us, tick_p99_us, triangles;
    struct {
        double p50_ms, most_ms;
    } frames_by_doubling[PLAY_MOST_DOUBLINGS]; // of the ball
    int doubling_count;
    double peak_mb, start_ms, picture_kb;
    double delay_p50_ms, delay_p99_ms; // from the first phone's input to its decoded picture
} Play;

// The baseline of every frame's time.
#define PLAY_BARE_FLOOR                                                                            \
    "{\"ball\": {\"diameter\": 0.18}, \"scenery\": [{\"box\": [400, 1, 400], \"at\": [0, -0.5, "   \
    "0]}]}"

bool play_run(Play *play, Error *error);
