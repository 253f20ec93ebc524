// Power-ups and presents: props that vanish at a touch, and give the ball something for a while.
#pragma once

#include "sim/state.h"

void powers_take(Sim *sim, Ball *ball, int prop);

// Once a tick.
void powers_step(Sim *sim);

static inline bool powers_has(const Sim *sim, const Ball *ball, Power power) {
    return ball->power_until[power] > sim->tick;
}

// Any ball has stopped it.
bool powers_stop_clock(const Sim *sim);

// 1 as it is taken, and 0 once it is over.
float powers_share_left(const Sim *sim, const Ball *ball, Power power);

// These multiply a ball's reach and its top speed.
float powers_reach(const Sim *sim, const Ball *ball);
float powers_speed(const Sim *sim, const Ball *ball);
