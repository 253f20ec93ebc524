// A round of the game: a level, a seed, inputs and commands go in; state and events come out. It
// has no clock, file, socket or global, so the same things going in give the same round, bit for
// bit, whatever the compiler and the C library.
#pragma once

#include "sim/state.h"

// Raised by any change that can alter the course of a round.
enum { SIM_VERSION = 3 };

typedef struct {
    Rules rules;
    Tuning tuning;
    uint64_t seed;
    Party party;
} SimSettings;

// The level's own rules, the default tuning and seed 1.
SimSettings sim_settings(const Level *level);

// Starts with ball 0. The level must outlive the round. Fails where scatter has too little room.
Sim *sim_create(const Level *level, const SimSettings *settings, Error *error);
void sim_destroy(Sim *sim);

// Before the first tick, so that a ball can be seen while it waits. It is the same as a command to
// join that comes first in that tick.
void sim_seat(Sim *sim, int ball);

// Before the first tick too: puts the first ball and its camera where those of another round were.
// Fails, and leaves them at the start, where there is no room.
bool sim_carry_ball_over(Sim *sim, const Ball *old);

void sim_time_stages(Sim *sim, StageTimer timer);

// One tick. A command that makes no sense is ignored, and so is a step after the round has ended.
void sim_step(Sim *sim, const TickInput *input);

// Where the prop is, `blend` of the way from the tick before to this one, stuck or not.
Pose sim_prop_pose(const Sim *sim, int index, float blend);

// The same for a prop on a ball, which may be drawn smaller than it is.
Pose sim_rider_pose(const Sim *sim, const Ball *ball, const Rider *rider, float blend,
                    float *scale);
// Of everything that moves. Its cost does not grow with the level.
uint64_t sim_quick_hash(const Sim *sim);

// Of that, and of where every prop is. Replays of formats 1 and 2 end with this one.
uint64_t sim_pose_hash(const Sim *sim);
// Of the whole state, with every timer that can change what comes next.
uint64_t sim_hash(const Sim *sim);

const char *sim_event_name(EventType type);
