// One try at a level on paper. The ball grows in stages; at each it keeps to the ground that it
// can both reach and come back from, and takes what is there. proof.c decides which tries to make.
#pragma once

#include "planner/paths/survey.h"

// Diameters, each zero for never.
typedef struct {
    float first_found_m, last_found_m; // at which the ball could have touched it
    float missed_m;                    // at which a full survey then failed to find it
    float taken_m;
    bool hurried; // it was taken ahead of its turn
    bool offered; // it was small enough while it was in reach
} PropStory;

typedef struct {
    double stage_growth; // of the diameter, at most
    int most_work;
    int spare_work;  // for looking further than it needs to, which finds the true margins
    bool exhaustive; // surveys everything at every stage, and finds props that are still too big
    bool needs_no_props;   // a course that the first ball can finish is worth no second try
    const float *urgent_m; // by prop: it comes before the others up to this diameter. May be NULL
    int home_prop; // the ball stays by it while gaps close; or NO_PROP, for the openest floor
    int extra_kind, extra_count; // props that the level lacks, taken to be in easy reach
} Approach;

// Starts zeroed.
typedef struct {
    LIST(PropStory) props;
    double volume_m3; // at the end
    bool won;
    bool moved_house; // it kept to another part of the level than the openest
    bool cut_short;   // the level was too large for the work allowed
    bool saw_all;     // every stage's survey was whole
    int work;
} Ascent;

// `sim` is a round that has not begun. It is only read.
void ascent_run(Ascent *ascent, const Sim *sim, const Approach *approach);
