// Watches one ball's round. When the player stops getting on, it gives a hint and a path, and has
// props that were knocked out of reach put back, and a ball that is trapped lifted out. It reads
// the round and never changes it, and goes by ticks and work alone, so a replay gets the same
// hints.
#pragma once

#include "planner/bot/struggle.h"
#include "planner/hints/hint.h"
#include "planner/hints/way_out.h"
#include "planner/paths/guide.h"
#include "planner/paths/route.h"

enum { COACH_MOST_COMMANDS = 8 };

// A bump into something too big to take.
typedef struct {
    int prop; // NO_PROP before the first
    int tick;
    float share; // the ball's diameter, of the one that it needs
    float needed_m;
} NearMiss;

// Start one with coach_begin.
typedef struct {
    bool hinting; // `hint` holds, and so does the guide's route unless its reason is HINT_NOTHING
    bool hint_is_new; // it began, or changed its target or reason, on the last tick
    Hint hint;
    int ahead;    // the waypoint to roll straight to
    vec3s toward; // for the arrow: that waypoint, less the ball's drift
    Leg leg;
    NearMiss near_miss;
    int gate, gate_tick; // the last that the ball bumped into, counted from 1
    WayOut way_out;
    Command commands[COACH_MOST_COMMANDS]; // for the next tick
    int command_count;

    Guide guide;
    Struggle struggle;
    int progress_tick, grown_tick; // the second is when the ball reached `most_m3`
    double most_m3;
    int progress_goal_left, progress_opened;
    int *left;             // by kind
    LIST(uint8_t) returns; // by prop: how often it has been put back
} Coach;

// Accepts a zeroed coach, or one from an earlier round.
void coach_begin(Coach *coach, const Sim *sim, int ball);
void coach_destroy(Coach *coach);

// After each tick.
void coach_watch(Coach *coach, const Sim *sim);
