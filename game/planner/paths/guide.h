// Chooses the best prop to go for next in a round that is under way, and a real path to it. The bot
// steers by one, and the hint's arrow is another. It thinks for a set amount of work each tick.
#pragma once

#include "planner/hints/hint.h"
#include "planner/paths/course.h"
#include "planner/paths/liking.h"
#include "planner/proof/proof.h"

enum { GUIDE_TROUBLES = 8 };

// What it looks for, in the order that it tries them; but the course comes first where it has a
// finish.
typedef enum {
    SEARCH_PERISHABLE,
    SEARCH_GOAL,
    SEARCH_ANYTHING,
    SEARCH_COURSE,
    SEARCH_COUNT
} SearchGoal;

typedef struct {
    vec3s centre;
    bool brink;
    float cost_m; // of getting there, tolls included
    int platform; // as of a spot
} Waypoint;

typedef struct {
    int until_tick, failures;
} Shunning;

typedef struct {
    vec3s centre;
    int until_tick;
} Trouble;

// Starts zeroed, but for the first group.
typedef struct {
    int ball;
    const Proof *proof; // if set, it goes first for what the ball would outgrow
    const int
        *left; // if set, as for hint_for: it looks on until it has as many as a hint would ask

    bool has_route;
    int target; // a prop; or NO_PROP, and then:
    int landmark;
    int alike;            // props of its kind that are known to be in reach, itself among them
    LIST(Waypoint) route; // from near the ball to the prop
    int route_tick;       // when it was traced
    bool is_astray;       // the ball has no clear way back onto the route
    int passed;           // the waypoint that the ball is nearest to
    int idle_surveys;     // whole ones in a row that found nothing at all

    const Sim *sim;
    Likings likings;
    GroundGraph graph;
    Survey survey;
    Sightings sightings;
    int opened_count; // these two as of the terrain
    Element element;
    SearchGoal search_goal;
    bool surveying, goes_round;
    int survey_tick, terrain_tick;
    vec3s surveyed_from;
    int muted_until[SEARCH_COUNT];
    int scored, best;
    float best_score;
    int alike_wanted;
    LIST(int) found_by_kind;
    LIST(Shunning) shunned;
    Trouble troubles[GUIDE_TROUBLES];
    int trouble_count;
} Guide;

void guide_destroy(Guide *guide);

// Call it after each tick on which its advice is wanted. Returns true where a survey has just
// covered all the ground in reach; `survey` then holds what its goal found.
bool guide_think(Guide *guide, const Sim *sim, int work);

// Paths then go round loose props that the ball could shove aside, until that leaves nothing in
// reach.
void guide_go_round(Guide *guide, bool goes_round);

// The ball is getting nowhere: leaves this target for a while, and this place out of its paths.
void guide_give_up(Guide *guide);

// The ball is somewhere else, where what was out of reach may not be.
void guide_start_afresh(Guide *guide);
// Takes up again all that it gave up on. Returns whether there was any.
bool guide_forgive(Guide *guide);
