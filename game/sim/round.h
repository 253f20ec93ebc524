// The goal, the clock, and the ladder of kinds that the ball climbs on the way.
#pragma once

#include "sim/state.h"

void round_begin(Sim *sim);
void round_check(Sim *sim);

double round_seconds(const Sim *sim);

// The first across the finish, or else the biggest.
const Ball *round_leader(const Sim *sim);
// From 1, in that order. Balls of one size share a rank.
int round_rank(const Sim *sim, const Ball *ball);
// The leader of a versus party; NULL in a draw, and in any other round.
const Ball *round_winner(const Sim *sim);
bool round_is_won_by(const Sim *sim, const Ball *ball);
// The same, but not for a rival that was only the biggest when time ran out.
bool round_goal_is_met_by(const Sim *sim, const Ball *ball);

// What counts toward the goal: its own size, or that of all the balls where they play together.
double round_counted_diameter(const Sim *sim, const Ball *ball);

// The size at which the ball can meet the goal.
double round_goal_diameter(const Sim *sim);

// 0..1. Growing counts for most of it, and collecting the goal's props for the rest.
float round_progress(const Sim *sim, const Ball *ball);

typedef struct {
    int kind, count;
} Trophy;

// The largest kinds that are on the ball, largest first. Returns how many there are.
int round_trophies(const Sim *sim, const Ball *ball, Trophy *trophies, int most);

// The smallest kind that the ball has never been able to take, or -1.
int round_next_kind(const Sim *sim, const Ball *ball);
