// Where a round is seen from.
#pragma once

#include "gfx/view.h"
#include "sim/sim.h"

typedef struct {
    View view;
    float blend;      // between the last two ticks; over 1 once the round has stopped
    int ball;         // whose view it is
    bool see_through; // fade what hides that ball
    bool is_the_suns; // only what casts a shadow is in it
    int hat;          // that the first ball's pusher wears, counted from 1; or 0
} Shot;

// What that ball's own camera sees.
Shot shot_of_player(const Sim *sim, int index, float blend);

typedef struct {
    float heading_rad, pitch_rad, distance_d;
    float aim_right_rad, aim_up_rad; // off the ball
} Orbit;

// The same ball from elsewhere, for the title and the result. It too keeps out of the scenery.
Shot shot_in_orbit(const Sim *sim, Shot shot, Orbit orbit);

// From anywhere. The pitch is downward.
Shot shot_from(Shot shot, vec3s eye, float heading_rad, float pitch_rad);

// The ball and its player's camera together, from their right. The near plane cuts away whatever
// is in front of them, so that the view holds still in a tight spot.
Shot shot_from_side(const Sim *sim, Shot shot);
