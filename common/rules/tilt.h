// Turns a phone's accelerometer into a direction to roll. Neutral is however the phone was held:
// flat, upright, overhead or on its side.
#pragma once

#include "protocol/messages.h"

#include <cglm/struct.h>

// Starts zeroed. Until it is told to settle, it takes its first half second as neutral.
typedef struct {
    vec3s up; // smoothed, in the screen's axes
    vec3s neutral;
    float known_s; // how long it has had readings
} Tilt;

// `accel` is in m/s², with gravity. While `settling`, neutral follows the grip.
void tilt_update(Tilt *tilt, vec3s accel, float elapsed_s, bool settling);

void tilt_recentre(Tilt *tilt);

// Right and forward, no longer than 1.
vec2s tilt_move(const Tilt *tilt);

// Where a phone's input asks to roll, by its stick or else by its tilt. Call it every frame.
vec2s tilt_follow(Tilt *tilt, const WireInput *input, float elapsed_s, bool settling,
                  bool recentres);
