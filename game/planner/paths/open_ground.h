// How far round a place the ground is open: one body, level or gently sloping, with nothing on it
// that a ball could meet. The ground graph's cells are that much larger there.
#pragma once

#include "planner/paths/walker.h"

// On a slope, ground rises or falls by at most this much for each metre across.
#define OPEN_GROUND_RISE 0.8f

// Whether the ground there may be other than level, however open it is.
bool open_ground_slopes(const RestingSpot *perch);
// The first of `distance_m` and its successive halves that is open, counted from 0; or `count`.
int open_ground_find(Walker *walker, const RestingSpot *perch, float distance_m, int count);
