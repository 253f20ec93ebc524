// Rounds for the planner's tests: on paper, and played by the bot with a coach beside it.
#pragma once

#include "planner/bot/bot.h"
#include "sim/sim.h"

typedef struct {
    Level *level;
    Sim *sim;
    Coach coach;
    bool was_lifted_out; // of a pit or a pen, which the proof does not count on
} Round;

// Takes over the level. Fails the test where the round cannot begin.
Round round_of(Level *level, uint64_t seed);
void round_end(Round *round);

// One tick, with the coach's commands.
void round_step(Round *round, Input input);

// Until it is won, the bot gives up, or the time has passed. Returns whether it was won.
bool round_play(Round *round, Skill skill, bool hints, double seconds);
