// Finds props that the ball can roll straight at, with room to spare. Someone who needs a hint
// steers loosely, and gets to those sooner than to nearer ones round a corner.
#pragma once

#include "planner/paths/survey.h"

// Adds the nearest few to a survey that has just begun. Their spot is NO_SPOT.
void beeline_find(Survey *survey, const Ball *ball);
