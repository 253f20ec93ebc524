// What is kept of a round for one ball, so that it can be left and taken up again. It holds what a
// player would miss. Speeds and timers start afresh, so the round goes on alike but not bit for
// bit.
#pragma once

#include "sim/state.h"

typedef struct {
    int prop;
    versors rotation; // these two are in the ball's frame
    vec3s direction;
} SavedRider;

typedef enum { MOVED_AT_REST, MOVED_IN_A_HEAP, MOVED_FALLING } MovedState;

typedef struct {
    int prop;
    Pose pose;
    MovedState state;
} MovedProp;

typedef struct {
    int tick, stopped_ticks, goal_tick;
    double goal_at_s;
    Pose pose;
    double diameter_m;
    float heading_rad;
    Element element;
    int power_ticks[POWER_COUNT]; // that are left
    LIST(vec3s) open_spots;       // oldest first
    LIST(int) taken;              // props and power-ups, oldest first
    LIST(SavedRider) riders;      // those of them that are seen on the ball
    LIST(MovedProp) moved;
    LIST(int) opened; // landmarks
} Checkpoint;

// Of the first ball.
Checkpoint checkpoint_take(const Sim *sim);

// Before the first tick. Any prop may be NO_PROP, for one that the level no longer has.
void checkpoint_restore(Sim *sim, const Checkpoint *checkpoint);

void checkpoint_destroy(Checkpoint *checkpoint);
