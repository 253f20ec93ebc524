// Spreads out over the terrain from one spot, nearest first, and finds the props that the ball
// could touch. It goes a spot at a time, so that its caller decides how much work it gets.
#pragma once

#include "planner/paths/ground_graph.h"

typedef struct {
    int prop, spot;
    vec3s centre; // of the ball, as it touches the prop
    float cost_m;
    bool tight; // it is at the very end of the ball's reach
} Find;

typedef struct {
    float cost_m;
    int spot;
} Frontier;

typedef struct {
    float cost_m; // infinite until it is seen
    int came_from;
    bool settled;
} Reach;

// What to look for. `wants` and `toll_m` may be NULL.
typedef struct {
    double up_to_m3; // zero for any size
    bool (*wants)(const void *context, int prop);
    float (*toll_m)(const void *context, const GroundGraphSpot *spot); // makes paths avoid it
    const void *context;
    bool open_first; // covers the most ground soonest; costs are then not distances
} SurveyQuery;

// Starts zeroed, and keeps its memory from one survey to the next.
typedef struct {
    GroundGraph *graph;
    SurveyQuery query;
    LIST(Reach) reaches; // by spot; shorter than the terrain's list until they are seen
    LIST(Frontier) heap;
    LIST(Find) finds;   // each prop once: any that were added, then nearest first
    LIST(int) found_in; // by prop: the number of the last survey that found it
    LIST(int) nearby;
    int number;
    int spot;     // the newest to be settled
    float cost_m; // and its cost
} Survey;

// From NO_SPOT it finds nothing.
void survey_begin(Survey *survey, GroundGraph *graph, int spot, SurveyQuery query);
void survey_destroy(Survey *survey);

// Settles the nearest spot left. Returns false once there is none.
bool survey_step(Survey *survey);

// Tries a straight roll from the newest spot to a prop that is a few of its cells away. For a few
// props by long walls, that is far cheaper than following the walls. Returns whether it tried.
bool survey_reach_out(Survey *survey, int prop);

bool survey_has_settled(const Survey *survey, int spot);
// For a whole survey: whether it settled this spot, or the level ground right beside it.
bool survey_covers(const Survey *survey, int spot);
// Lists a prop as found, unless it is already.
void survey_add(Survey *survey, Find find);

bool survey_has_found(const Survey *survey, int prop);

// The props of the size that it looks for; and whether one of those is wanted, and not yet found.
Filter survey_filter(const Survey *survey);
bool survey_seeks(const Survey *survey, int prop);

// Which spots the ball can come back from. A fall from a shelf may be a way with no return.

// Starts zeroed, and keeps its memory.
typedef struct {
    LIST(bool) holds;      // by spot
    LIST(int) first_in;    // by spot: a way that ends there
    LIST(Passage) ways_in; // the terrain's, turned round
    LIST(int) queue;
} WayBack;

// Goes by the ways that are known so far.
void way_back_find(WayBack *way_back, const GroundGraph *graph, int placement);
void way_back_destroy(WayBack *way_back);

static inline bool way_back_holds(const WayBack *way_back, int spot) {
    return way_back->holds.items[spot];
}
