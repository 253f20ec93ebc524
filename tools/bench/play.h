// One run of the real game, off screen at 1280x720 and full detail, with phones that watch at
// 640x360.
#pragma once

#include "core/error.h"

// Set the first group and zero the rest.
typedef struct {
    const char *level;          // a name, or the text of a level if it begins with a brace
    const char *const *options; // for the game; ends with NULL
    int phones;
    double seconds; // at most; it ends with the round

    double frame_p50_ms, frame_p99_ms, tick_us, triangles;
    double peak_mb, start_ms, picture_kb;
    double delay_p50_ms, delay_p99_ms; // from the first phone's input to its decoded picture

} Play;

bool play_run(Play *play, Error *error);
