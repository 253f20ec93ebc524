// What comes of the ball hitting things: it bounces, and light props fly.
#pragma once

#include "sim/state.h"

// After the step: the ball comes back off whatever stopped it.
void impacts_bounce(Sim *sim, Ball *ball);
// Before the step, once the props in the ball's way are awake. Bullet would only push them along.
void impacts_knock_props(Sim *sim, Ball *ball);
