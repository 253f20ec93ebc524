// Whether a level can be won: at each size, what can be both picked up and reached. It takes no
// account of the clock or of a player's skill; the bot does that.
#pragma once

#include "planner/proof/ascent.h"

// A level with this many gets less work that is not strictly needed.
enum { PROOF_MANY_PROPS = 4000 };

typedef enum {
    FATE_HAD,
    FATE_FORBIDDEN, // by the mission
    FATE_IGNORED,   // the level is won without it, by a ball too big to notice it
    FATE_TOO_BIG,
    FATE_OUT_OF_REACH, // at every size at which it would stick
    FATE_OUTGROWN,     // it could be had, but not together with the rest
} Fate;

// A size that the ball must reach: for the next kind, or for the goal.
typedef struct {
    int kind; // -1 for the goal diameter
    double diameter_m;
    double needed_m3, offered_m3; // of props, from the start; offered to any smaller ball
    bool required;                // the goal cannot be met without it
} ProofRung;

typedef enum {
    DEAD_END_NONE, // it is winnable, or has no goal at all
    DEAD_END_TOO_SMALL,
    DEAD_END_OUT_OF_REACH,
    DEAD_END_TOO_FEW, // pickups are allowed
    DEAD_END_NO_WAY,  // to the finish; `kind` is a barrier that is in the way, or -1
} DeadEndCause;

typedef struct {
    DeadEndCause cause;
    int kind;          // the next, or -1 where only the goal diameter is left
    int prop;          // one that is out of reach, or NO_PROP
    double missing_m3; // of props, before growth
} DeadEnd;

// Starts zeroed.
typedef struct {
    bool winnable;
    bool needs_care; // taking things as they come fails, and only a chosen order wins
    double max_diameter_m;
    Ascent ascent;         // the best try
    LIST(ProofRung) rungs; // smallest first, from the first that the ball is too small for
    int tightest;          // of the required rungs, or -1
    DeadEnd dead_end;
} Proof;

// `sim` is a round that has not begun. It is only read.
void proof_run(Proof *proof, const Sim *sim);
void proof_destroy(Proof *proof);

// Only the verdict, with further props of one kind in easy reach. It is quicker.
bool proof_wins_with(const Sim *sim, int extra_kind, int extra_count);

Fate proof_fate(const Proof *proof, const Sim *sim, int prop);

// The diameter by which a prop that matters must be taken, or INFINITY.
float proof_deadline_m(const Proof *proof, const Sim *sim, int prop);

static inline double proof_margin(const ProofRung *rung) {
    return rung->offered_m3 / rung->needed_m3;
}
