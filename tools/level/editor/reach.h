// Where a ball of one size can roll to from the start, worked out a little in each frame.
#pragma once

#include "gfx/lines.h"
#include "planner/paths/survey.h"

// Starts zeroed.
typedef struct {
    GroundGraph graph;
    Survey survey;
    const Sim *sim; // NULL before it has begun
    float diameter_m;
    bool is_running;
} BallReach;

// Begins again where the round or the size is another. Returns whether it has found more.
bool reach_follow(BallReach *reach, const Sim *sim, float diameter_m);
// Call it when the round is about to go.
void reach_forget(BallReach *reach);
// Dots on a grid, within `radius_m` of a point.
void reach_draw(const BallReach *reach, Lines *lines, vec3s round, float radius_m);
void reach_destroy(BallReach *reach);
