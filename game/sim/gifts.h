// Drawn props: each floats down ahead of a ball, and is dropped again until it is rolled up.
#pragma once

#include "sim/state.h"

enum { GIFTS_MOST = 200 }; // in one round

// One that makes no solid is ignored.
void gifts_give(Sim *sim, const Ball *ball, const Drawing *drawing, int number);
void gifts_take_back(Sim *sim, int number);
// Only its label changes, so the round goes the same.
void gifts_rename(Sim *sim, int number, const char *name);

// After the balls have moved.
void gifts_follow(Sim *sim);
void gifts_destroy(Sim *sim);

// `blend` of the way from the tick before to this one.
Pose gifts_pose(const Sim *sim, const Gift *gift, float blend);

// 0..1; it is 1 from the moment that it lands.
float gifts_descent(const Sim *sim, const Gift *gift, float blend);
