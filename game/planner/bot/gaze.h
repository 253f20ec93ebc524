// How a player with no map finds things: it goes for what it can see in front of the camera, is
// sometimes wrong about what will stick, and wanders when it sees nothing.
#pragma once

#include "sim/state.h"

typedef struct {
    float range_d, half_angle_deg;
    float misjudging; // how often it goes for something a little too big
    float dither_s;   // after a pickup, before it has chosen the next
} Eyesight;

typedef struct {
    Eyesight eyes;
    Random random;
    int target, shunned;
    int look_at_tick, target_until;
    float wander_rad;
} Gaze;

Gaze gaze_of(Eyesight eyes, uint64_t seed);

// Level, and of length 1. Call it on each tick.
vec3s gaze_direction(Gaze *gaze, const Sim *sim, const Ball *ball);

void gaze_give_up(Gaze *gaze, const Sim *sim);
