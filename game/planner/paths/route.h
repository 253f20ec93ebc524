// A guide's path to its target, and how far along it the ball is.
#pragma once

#include "planner/paths/guide.h"

// Makes it the way to a find of the guide's survey.
void route_trace(Guide *guide, const Find *find);

// Has loose props block the walker, if the guide goes round them, and has hints shun bumpers.
void route_set_obstacles(const Guide *guide, Walker *walker);

// The rest need a route.

// Where the target is now.
vec3s route_target_place(const Guide *guide);

// The farthest waypoint that the ball can roll straight to.
int route_look_ahead(Guide *guide);

typedef enum { LEG_ROLL, LEG_WAIT, LEG_RIDE } LegSort;

typedef struct {
    vec3s toward;
    float push; // 0..1
    LegSort sort;
} Leg;

// Toward that waypoint, unless the way takes a platform that has to be waited for, or ridden.
Leg route_leg(Guide *guide, int ahead);

// The cost of the rest of the way to a prop; infinite if the ball or the prop has left it.
float route_left_m(const Guide *guide);
