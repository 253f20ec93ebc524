// The way through altars and barriers: which to go to next, by what a survey has come across.
#pragma once

#include "planner/paths/survey.h"

typedef struct {
    int landmark, spot;
} Sighting;

// Nearest first, and each landmark once. Starts zeroed.
typedef LIST(Sighting) Sightings;

// After each step of the survey.
void course_note(Sightings *sightings, const Survey *survey);

// The finish; or a barrier that yields to this element; or, once the survey `saw_all`, an altar for
// a barrier that is in reach. NULL for none of those.
const Sighting *course_choose(const Sightings *sightings, const Sim *sim, Element element,
                              bool saw_all);

// Whether rolling over the spot would cost the ball its element.
bool course_changes_element(const GroundGraph *graph, const GroundGraphSpot *spot, Element element);

// Whether a ball that is steered loosely past this point might touch such an altar.
bool course_skirts_altar(const Sim *sim, const Ball *ball, vec3s centre);

// Whether a straight run from where the ball is keeps as far off those altars as its ends do, or
// well off them. `wanted` is one that does not count, or NO_LANDMARK.
bool course_has_safe_run(const Sim *sim, const Ball *ball, vec3s to, int wanted);

typedef struct {
    bool finished;
    int blocked_by; // a barrier that was reached and never passed, or NO_LANDMARK
} CourseVerdict;

// Takes the first ball of a spare round as far as that volume can go, and opens what it would. It
// is left as air if it could be, for a proof that is to follow.
CourseVerdict course_run(Sim *spare, double volume_m3);
