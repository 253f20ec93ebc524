// The goal, the clock, and the ladder of kinds that the ball climbs on the way.
#pragma once

#include "sim/state.h"

void sim_begin(Sim *sim);
void sim_check(Sim *sim, const TickInput *input);
// Counts the kinds that have come within the ball's reach, with a milestone for each.
void sim_climb_ladder(Sim *sim, Ball *ball);

double sim_seconds(const Sim *sim);
// The same by the round's clock, which a power-up can stop.
double sim_clock_s(const Sim *sim);
// INFINITY with no limit.
double sim_time_left_s(const Sim *sim);

// The first across the finish, or else the biggest. A mission's rival is left out.
const Ball *sim_leader(const Sim *sim);
// From 1, in that order. Balls of one size share a rank.
int sim_rank(const Sim *sim, const Ball *ball);
// The leader of a versus party; NULL in a draw, and in any other round.
const Ball *sim_winner(const Sim *sim);
bool sim_is_won_by(const Sim *sim, const Ball *ball);
// The same, but not for a rival that was only the biggest when time ran out.
bool sim_goal_is_met_by(const Sim *sim, const Ball *ball);

// What counts toward the goal: its own size, or that of all the balls where they play together.
double sim_counted_diameter(const Sim *sim, const Ball *ball);

// The size at which the ball can meet the goal.
double sim_goal_diameter(const Sim *sim);

// 0..1. Growing counts for most of it, and collecting the goal's props for the rest.
float sim_progress(const Sim *sim, const Ball *ball);

typedef struct {
    int kind, count;
} Trophy;

// The largest kinds that are on the ball, largest first. Returns how many there are.
int sim_trophies(const Sim *sim, const Ball *ball, Trophy *trophies, int most);

// The smallest kind that the ball has never been able to take, or -1.
int sim_next_kind(const Sim *sim, const Ball *ball);
