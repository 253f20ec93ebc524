// How a mission ends, and its score and stars. A level with none is scored as a race, or with
// keep_rolling by size.
#pragma once

#include "sim/state.h"

enum { MISSION_REST_S = 3 }; // of letting go, which ends an exact mission

static inline MissionType missions_type(const Sim *sim) {
    return sim->level->mission.type;
}

// The second ball races the first, whose round it is. A party has rivals enough.
static inline bool missions_have_rival(const Sim *sim) {
    return sim->level->mission.rival_pace > 0 && sim->party == PARTY_NONE;
}

// Never MISSION_NONE.
MissionType missions_scored_as(const Sim *sim);

// The round goes on once its goal is met.
bool missions_would_go_on(const Level *level, Rules rules);

static inline bool missions_go_on(const Sim *sim) {
    return missions_would_go_on(sim->level, sim->rules);
}

// It has a mission, or goes on after its goal.
static inline bool missions_are_scored(const Sim *sim) {
    return missions_type(sim) || missions_go_on(sim);
}

// Taking one would end the round, or lose it.
static inline bool missions_forbid(const Sim *sim, int kind) {
    return sim->kinds[kind].in_family && missions_type(sim) != MISSION_MOST;
}

// False once the mission has had its last pickup.
bool missions_allow_pickup(const Sim *sim, const Ball *ball);

static inline bool missions_hide_size(const Sim *sim) {
    return missions_type(sim) == MISSION_EXACT && sim->outcome == OUTCOME_PLAYING;
}

// After each tick. Returns whether the mission itself has ended the round.
bool missions_follow(Sim *sim, const TickInput *input);

// A diameter, seconds, a count, a volume, or an error as a share of the goal.
double missions_score(const Sim *sim);
bool missions_score_beats(MissionType scored_as, double score, double other);

// The score that two stars need, or three.
double missions_score_for(const Sim *sim, int stars);

// What it would earn if it ended now.
int missions_stars_so_far(const Sim *sim);

// 0 unless the round is won.
static inline int missions_stars(const Sim *sim) {
    return sim->outcome == OUTCOME_WON ? missions_stars_so_far(sim) : 0;
}
