// What to tell a player who is not getting on, and why. The numbers are exact.
#pragma once

#include "sim/state.h"

enum { HINT_MOST_COUNTED = 99 };

typedef enum {
    HINT_FOR_KIND,   // `count` more of `kind`, and `next_kind` sticks
    HINT_FOR_WIN,    // `count` more of `kind` make the goal's size
    HINT_FOR_GATE,   // `count` more of `kind` open a gate
    HINT_TOWARD,     // `kind` helps, but there are too few in reach to be enough alone
    HINT_GOAL_PROPS, // `count` of `kind` are left, and the goal needs them
    HINT_MISSION,    // `kind` is of the family that the mission asks for
    HINT_NOTHING,    // nothing that would stick is in reach
    HINT_LANDMARK,   // go to `kind`: an altar, a barrier or the finish
    HINT_UPDRAUGHT,  // the same, by way of an updraught
    HINT_GATE,       // the gate that the ball has bumped opens at `next_m`; there is no arrow
    HINT_WAIT,       // for a platform
    HINT_RIDE,       // on one
} HintReason;

typedef struct {
    HintReason reason;
    int prop, kind; // where the arrow leads
    int count;
    int next_kind; // or -1, for the goal's size
    double next_m; // the diameter that it takes
} Hint;

// `left` is, by kind, how many props are on no ball. `prop` may be NO_PROP. It promises nothing
// that takes more than the `in_reach` props of that one's kind.
Hint hint_for(const Sim *sim, const Ball *ball, int prop, const int *left, int in_reach);

Hint hint_for_landmark(const Sim *sim, const Ball *ball, int landmark);

Hint hint_for_gate(const Sim *sim, int landmark);

// Rounded up, so that a ball which shows this size is big enough.
double hint_size_needed_m(double diameter_m);

typedef struct {
    char text[256];
} HintLine;

// Such as "2 more matchboxes and you can roll up bananas".
HintLine hint_line(const Hint *hint, const Level *level, Language language);
