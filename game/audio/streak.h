// Which pop a pickup gets: lower for a bigger thing, and rising while pickups come quickly.
#pragma once

#include "audio/sounds.h"

// Starts zeroed.
typedef struct {
    int length, last_tick;
} Streak;

// `size_share` is the thing's volume as a share of the largest that would stick.
Sound streak_next_pop(Streak *streak, int tick, double size_share);
