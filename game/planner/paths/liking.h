// What a mission makes a player want, and keep away from. The bots and the hints share it.
#pragma once

#include "sim/state.h"

typedef enum { LIKING_SHUNNED, LIKING_USUAL, LIKING_SOUGHT } Liking;

// For one ball at one moment.
typedef struct {
    const Sim *sim;
    double least_m3, most_m3; // anything outside these is shunned
    double sought_m3;         // in a biggest mission, the size to go for now; otherwise INFINITY
} Likings;

Likings likings_of(const Sim *sim, const Ball *ball);
Liking likings_for(const Likings *likings, int prop);

// The mission has things to keep away from.
bool likings_shun_any(const Sim *sim);

// Whether a ball there, with this much to spare, would touch one of them.
bool likings_are_near_shunned(const Likings *likings, vec3s centre, float reach_m);

// Turns a level direction as little as will take the ball past them, for a player who looks so many
// diameters ahead.
vec3s likings_swerve(const Likings *likings, const Ball *ball, vec3s aim, float ahead_d);
