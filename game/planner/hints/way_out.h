// Remembers where a ball has been, so that one which is trapped in a pit or a pen can be put back
// somewhere that it got to by itself.
#pragma once

#include "planner/paths/survey.h"

// Starts zeroed.
typedef struct {
    LIST(vec3s) trail; // lowest points, oldest first
} WayOut;

// After each tick.
void way_out_note(WayOut *way_out, const Sim *sim, const Ball *ball);
// The newest place that a whole survey did not reach, and where the ball fits. It forgets that one
// and all those since, so no ball is carried back and forth.
bool way_out_find(WayOut *way_out, const Survey *survey, vec3s *spot);
void way_out_destroy(WayOut *way_out);
