#include "planner/proof/traps.h"

#include "planner/paths/survey.h"
#include "planner/proof/proof.h"
#include "sim/sticking.h"

#include <stdlib.h>

static const struct {
    double size_step;
    float least_room_d; // anywhere tighter is a wedge, which the game frees at once
    int most_work, most_work_among_many;
} TUNING = {
    .size_step = 1.2, .least_room_d = 2, .most_work = 1500000, .most_work_among_many = 100000};

// Some of the ground that one size of ball can roll on.
typedef struct {
    Bounds bounds;
    vec3s middle; // its openest spot
    float area_m2, openest_m;
} Patch;

typedef struct {
    Traps *traps;
    GroundGraph graph;
    Survey survey, other;
    WayBack way_back;
    LIST(bool)
    counted; // by spot: it belongs to the home ground, or to a patch that has been looked at
    LIST(vec3s) feet; // on the home ground of the size before
    int most_work;
} TrapSearch;

static bool wants_none(const void *context, int prop) {
    (void)context, (void)prop;
    return false;
}

static bool *counted(TrapSearch *search, int spot) {
    while (search->counted.count <= spot)
        LIST_PUSH(search->counted, false);
    return &search->counted.items[spot];
}

static void include(Patch *patch, const GroundGraph *graph, int index) {
    const GroundGraphSpot *spot = &graph->spots.items[index];
    float cell_m = ground_graph_cell_m(graph, spot), openness_m = cell_m * (spot->open ? 2 : 1);
    patch->bounds = bounds_including(patch->bounds, spot->perch.centre);
    patch->area_m2 += cell_m * cell_m;
    if (openness_m > patch->openest_m && !spot->platform) {
        patch->openest_m = openness_m;
        patch->middle = v3_along(spot->perch.centre, V3_UP, -graph->walker.radius_m);
    }
}

static bool has_work_left(const TrapSearch *search) {
    return search->graph.walker.work < search->most_work;
}

// All that can be reached from a spot. Fails where that leads to ground that is counted already.
static bool spread(TrapSearch *search, int from, SurveyQuery query, Patch *patch) {
    *patch = (Patch){.bounds = bounds_empty()};
    survey_begin(&search->other, &search->graph, from, query);
    while (has_work_left(search) && survey_step(&search->other)) {
        if (*counted(search, search->other.spot))
            return false;
        *counted(search, search->other.spot) = true;
        include(patch, &search->graph, search->other.spot);
    }
    return has_work_left(search);
}

static void note(TrapSearch *search, const Patch *patch, bool is_pen) {
    float diameter_m = 2 * search->graph.walker.radius_m;
    if (glms_vec3_max(v3_flat(bounds_size(patch->bounds))) < TUNING.least_room_d * diameter_m)
        return;
    LIST_EACH (trap, search->traps->list) {
        Bounds near = bounds_grown(trap->bounds, diameter_m);
        if (glms_aabb_point((vec3s[]){near.min, near.max}, patch->middle)) {
            trap->to_m = diameter_m;
            return;
        }
    }
    LIST_PUSH(search->traps->list,
              (Trap){is_pen, patch->middle, patch->bounds, diameter_m, diameter_m});
}

// The ground that the ball can go to and come back from.
static bool survey_home(TrapSearch *search, vec3s foot, Patch *home) {
    GroundGraph *graph = &search->graph;
    int start = ground_graph_enter(graph, v3_along(foot, V3_UP, graph->walker.radius_m));
    survey_begin(&search->survey, graph, start,
                 (SurveyQuery){.up_to_m3 = DBL_MIN, .wants = wants_none});
    while (has_work_left(search) && survey_step(&search->survey))
        continue;
    if (start == NO_SPOT || !has_work_left(search))
        return false;
    way_back_find(&search->way_back, graph, start);
    *home = (Patch){.bounds = bounds_empty()};
    search->counted.count = 0;
    for (int spot = 0; spot < graph->spots.count; spot++) {
        *counted(search, spot) = way_back_holds(&search->way_back, spot);
        if (*counted(search, spot))
            include(home, graph, spot);
    }
    return true;
}

// Ground that is wider than the home ground is no trap, but where the level goes on. Returns it.
static Patch look_round_home(TrapSearch *search, Patch home) {
    GroundGraph *graph = &search->graph;
    Patch patch, widest = home;
    for (int spot = 0; spot < search->survey.reaches.count; spot++) {
        if (!survey_has_settled(&search->survey, spot) || *counted(search, spot) ||
            !spread(search, spot, search->survey.query, &patch))
            continue;
        if (patch.area_m2 < home.area_m2)
            note(search, &patch, false);
        widest = patch.area_m2 > widest.area_m2 ? patch : widest;
    }
    SurveyQuery anything = {.up_to_m3 = graph->walker.blockers.over_m3};
    LIST_EACH (foot, search->feet) {
        int spot = ground_graph_enter(graph, v3_along(*foot, V3_UP, graph->walker.radius_m));
        // With nothing to pick up there, a ball cannot grow there.
        if (spot != NO_SPOT && !*counted(search, spot) && spread(search, spot, anything, &patch) &&
            search->other.finds.count > 0 && patch.area_m2 < home.area_m2)
            note(search, &patch, true);
    }
    return widest;
}

static void keep_feet(TrapSearch *search) {
    search->feet.count = 0;
    for (int index = 0; index < search->way_back.holds.count; index++) {
        const GroundGraphSpot *spot = &search->graph.spots.items[index];
        if (spot->open && way_back_holds(&search->way_back, index))
            LIST_PUSH(search->feet,
                      v3_along(spot->perch.centre, V3_UP, -search->graph.walker.radius_m));
    }
}

void traps_find(Traps *traps, const Sim *sim, double most_diameter_m) {
    TrapSearch search = {traps, .most_work = sim->props.count < PROOF_MANY_PROPS
                                                 ? TUNING.most_work
                                                 : TUNING.most_work_among_many};
    Patch home = {.middle = sim->start};
    double diameter_m = sim->balls[0].diameter_m;
    for (bool is_last = false; !is_last;
         diameter_m = fmin(diameter_m * TUNING.size_step, most_diameter_m)) {
        is_last = diameter_m >= most_diameter_m;
        ground_graph_reset(&search.graph, sim, sphere_volume(diameter_m));
        if (!survey_home(&search, home.middle, &home))
            break;
        home = look_round_home(&search, home);
        keep_feet(&search);
    }
    traps->saw_all = has_work_left(&search);
    ground_graph_destroy(&search.graph);
    survey_destroy(&search.survey);
    survey_destroy(&search.other);
    way_back_destroy(&search.way_back);
    LIST_FREE(search.counted);
    LIST_FREE(search.feet);
}

void traps_destroy(Traps *traps) {
    LIST_FREE(traps->list);
}
