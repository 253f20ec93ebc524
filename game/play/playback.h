// A replay that is watched from the menu: its pause, its speed, seeking, and a camera of one's own.
#pragma once

#include "sim/state.h"

enum { PLAYBACK_SKIP_S = 10, PLAYBACK_SPEED_COUNT = 5 };

// Starts zeroed, as each replay begins.
typedef struct {
    bool is_on, is_paused;
    int speed;        // which, from the usual
    int tick, length; // where it is or is on its way to, and where it ends
    bool is_free;     // the camera is, and has the next three
    vec3s eye;
    float heading_rad, pitch_rad;
    double unflown_s;
} Playback;

double playback_speed(const Playback *playback);

void playback_skip(Playback *playback, int seconds);

// At the end, it plays from the start.
void playback_toggle_pause(Playback *playback);

// One tick of a player's controls moves the free camera, which starts where the ball's own is.
void playback_fly(Playback *playback, const Sim *sim, Input input);
