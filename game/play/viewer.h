// A replay that is watched from the menu: its pause, its speed, seeking, and a camera of one's own.
#pragma once

#include "sim/state.h"

enum { VIEWER_SKIP_S = 10, VIEWER_SPEED_COUNT = 5 };

// Starts zeroed, as each replay begins.
typedef struct {
    bool is_on, is_paused;
    int speed;        // which, from the usual
    int tick, length; // where it is or is on its way to, and where it ends
    bool is_free;     // the camera is, and has the next three
    vec3s eye;
    float heading_rad, pitch_rad;
    double unflown_s;
} Viewer;

double viewer_speed(const Viewer *viewer);

void viewer_skip(Viewer *viewer, int seconds);

// At the end, it plays from the start.
void viewer_toggle_pause(Viewer *viewer);

// One tick of a player's controls moves the free camera, which starts where the ball's own is.
void viewer_fly(Viewer *viewer, const Sim *sim, Input input);
