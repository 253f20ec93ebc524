#include "planner/proof/ascent.h"

#include "planner/paths/survey.h"
#include "sim/missions.h"
#include "sim/sticking.h"

#include <string.h>

static const float PEN_D = 4; // the game lifts a ball out of anywhere narrower
static const int SPARE_WORK_SHARE = 4, MOST_ENTRY_TRIES = 200, MOST_TRACKED = 4000,
                 MOST_REACH_OUTS = 4, MOST_MET_BELOW = 2000000;
// The ground below a one-way drop may be a whole island. After this much work in a stage, the ball
// goes down without having seen it all.
static const int MOST_WORK_BEFORE_A_DROP = 1000000;

// What rests on each prop, as linked lists. It falls within reach when that prop is taken.
typedef struct {
    int first_rider, next_rider;
    bool hopeless; // a whole survey has looked for it in vain
    bool visited;  // the ball has gone down a one-way drop for it
} Stacking;

typedef struct {
    int prop, tries;
} Awaited;

typedef struct {
    const Sim *sim;
    const Approach *approach;
    Ascent *ascent;
    GroundGraph graph;
    Survey survey;
    WayBack way_back;
    Stacking *stacks;
    LIST(vec3s) homes; // where to start the next stage, best first
    vec3s free_home;   // the last that was not in a pen
    float stage_m;
    double stage_end_m3;
    int spare_work, extras_left, goal_left;
    LIST(Awaited) awaited; // urgent props that would stick, and that this stage has yet to find
    double fresh_m3, urgent_m3; // of what it has found to take
    bool dropped_early;         // so a dead end proves nothing
} Climber;

static double volume_of(const Climber *climber, int prop) {
    return sim_kind_of(climber->sim, prop)->volume_m3;
}

static bool is_goal(const Sim *sim, int prop) {
    return sim->kinds[sim->props.items[prop].placement.kind].is_goal;
}

static bool sticks(const Climber *climber, double volume_m3) {
    return volume_m3 <= sticking_limit_m3(climber->sim->rules, climber->ascent->volume_m3);
}

static bool can_take(const Climber *climber, int prop) {
    const Sim *sim = climber->sim;
    bool is_forbidden =
        missions_forbid(sim, sim->props.items[prop].placement.kind) && !is_goal(sim, prop);
    return !climber->ascent->props.items[prop].taken_m && !is_forbidden &&
           sticks(climber, volume_of(climber, prop));
}

static bool is_urgent(const Climber *climber, int prop) {
    const float *urgent_m = climber->approach->urgent_m;
    return urgent_m && urgent_m[prop] &&
           sphere_volume(urgent_m[prop]) >= climber->ascent->volume_m3;
}

static void find_stacks(Climber *climber) {
    const Sim *sim = climber->sim;
    climber->stacks = memory_zeroed((size_t)sim->props.count, sizeof(Stacking));
    for (int prop = 0; prop < sim->props.count; prop++)
        climber->stacks[prop].first_rider = NO_PROP;
    // Thousands of props in one place would take for ever, and are no stack.
    for (int index = 0, met = 0; index < sim->props.count && met < MOST_MET_BELOW; index++) {
        const Prop *prop = &sim->props.items[index];
        Bounds bounds = physics_body_bounds(sim->physics, prop->body);
        // A thin slab under it: a ray would miss both cans under a third.
        float margin_m = 0.1f * glms_vec3_min(bounds_size(bounds)), bottom_y = bounds.min.y;
        bounds.max.y = bottom_y;
        bounds.min.y = bottom_y - margin_m;
        // Scatter puts nothing on a loose prop.
        unsigned layers = PHYSICS_FIXED | (index < sim->level->props.count ? PHYSICS_LOOSE : 0);
        Hits below = physics_in_bounds(sim->physics, bounds,
                                       (Filter){.layers = layers, .except = prop->body});
        met += below.count;
        LIST_EACH (hit, below) {
            if (prop->placement.fixed ||
                physics_body_bounds(sim->physics, sim->props.items[hit->tag].body).min.y >
                    bottom_y - margin_m)
                continue;
            // Boxes overlap through a shelf too.
            Hit shelf;
            vec3s from = prop->pose.position, to = sim->props.items[hit->tag].pose.position;
            if (physics_cast(sim->physics, from, to, 0, (Filter){.layers = PHYSICS_SCENERY},
                             &shelf))
                continue;
            climber->stacks[index].next_rider = climber->stacks[hit->tag].first_rider;
            climber->stacks[hit->tag].first_rider = index;
            break;
        }
    }
}

// Goal props are looked for even once they are taken, to learn at what size they would be lost.
static bool wants(const void *context, int prop) {
    const Climber *climber = context;
    return !climber->ascent->props.items[prop].taken_m ||
           climber->stacks[prop].first_rider != NO_PROP ||
           ((climber->approach->spare_work || climber->approach->exhaustive) &&
            climber->sim->goal_count <= MOST_TRACKED && is_goal(climber->sim, prop));
}

// For the finds from `first` on. What falls once one is taken counts as found in the same place.
static void note_finds(Climber *climber, int first) {
    Survey *survey = &climber->survey;
    for (int i = first; i < survey->finds.count; i++) {
        Find find = survey->finds.items[i];
        PropStory *story = &climber->ascent->props.items[find.prop];
        story->first_found_m = story->first_found_m ? story->first_found_m : climber->stage_m;
        // A real ball may well fail where this one only just reaches.
        if (!find.tight || !story->last_found_m) {
            story->last_found_m = climber->stage_m;
            story->missed_m = 0;
        }
        if (!sticks(climber, volume_of(climber, find.prop)))
            continue;
        story->offered = story->taken_m || can_take(climber, find.prop);
        double fresh_m3 = can_take(climber, find.prop) ? volume_of(climber, find.prop) : 0;
        climber->fresh_m3 += fresh_m3;
        climber->urgent_m3 += is_urgent(climber, find.prop) ? fresh_m3 : 0;
        for (find.prop = climber->stacks[find.prop].first_rider; find.prop != NO_PROP;
             find.prop = climber->stacks[find.prop].next_rider)
            survey_add(survey, find);
    }
}

static bool has_room_to_grow(const Climber *climber) {
    return climber->ascent->volume_m3 < climber->stage_end_m3;
}

static void grow(Climber *climber, double prop_m3) {
    const Sim *sim = climber->sim;
    Ascent *ascent = climber->ascent;
    ascent->volume_m3 += sim->rules.growth * prop_m3;
    ascent->won |= sim->rules.goal_diameter_m > 0
                       ? sphere_diameter(ascent->volume_m3) >= sim->rules.goal_diameter_m
                       : sim->goal_count > 0 && climber->goal_left <= sim->goal_spare;
}

static int take_finds(Climber *climber, bool urgent_only) {
    int count = 0;
    LIST_EACH (find, climber->survey.finds) {
        if (!has_room_to_grow(climber))
            break;
        if ((urgent_only && !is_urgent(climber, find->prop)) || !can_take(climber, find->prop) ||
            !way_back_holds(&climber->way_back, find->spot))
            continue;
        climber->ascent->props.items[find->prop].taken_m =
            (float)sphere_diameter(climber->ascent->volume_m3);
        climber->ascent->props.items[find->prop].offered = true;
        climber->ascent->props.items[find->prop].hurried = urgent_only;
        climber->goal_left -= is_goal(climber->sim, find->prop);
        grow(climber, volume_of(climber, find->prop));
        count++;
    }
    return count;
}

static bool take_what_is_there(Climber *climber) {
    const Approach *approach = climber->approach;
    int count = 0, before;
    do {
        before = count;
        count += take_finds(climber, true);
        count += take_finds(climber, false);
    } while (count > before);
    double extra_m3 =
        climber->extras_left ? climber->sim->level->kinds.items[approach->extra_kind].volume_m3 : 0;
    for (; climber->extras_left && sticks(climber, extra_m3) && has_room_to_grow(climber);
         count++) {
        climber->extras_left--;
        grow(climber, extra_m3);
    }
    return count > 0;
}

static int enter(Climber *climber) {
    int step = 1 + climber->homes.count / MOST_ENTRY_TRIES;
    for (int i = 0; i < climber->homes.count; i += step) {
        // It has grown since, so it is raised as it would have risen.
        vec3s foot = climber->homes.items[i];
        int spot = ground_graph_enter(&climber->graph,
                                      v3_along(foot, V3_UP, climber->graph.walker.radius_m));
        if (spot != NO_SPOT)
            return spot;
    }
    return NO_SPOT;
}

static vec3s foot_of(const Climber *climber, vec3s centre) {
    return v3_along(centre, V3_UP, -climber->graph.walker.radius_m);
}

static bool is_penned(const Climber *climber, int start) {
    vec3s middle = climber->graph.spots.items[start].perch.centre;
    LIST_EACH (spot, climber->graph.spots) {
        if (glms_vec3_distance(spot->perch.centre, middle) > PEN_D * climber->stage_m)
            return false;
    }
    return true;
}

static vec3s best_home(const Climber *climber, int start) {
    LIST_EACH (find, climber->survey.finds) {
        if (find->prop == climber->approach->home_prop &&
            way_back_holds(&climber->way_back, find->spot))
            return foot_of(climber, find->centre);
    }
    const GroundGraphSpot *spots = climber->graph.spots.items, *best = &spots[start];
    for (const GroundGraphSpot *spot = spots; spot < spots + climber->graph.spots.count; spot++) {
        bool homed = climber->approach->home_prop != NO_PROP &&
                     climber->ascent->props.items[climber->approach->home_prop].first_found_m;
        if (!homed && spot->open + spot->level > best->open + best->level &&
            way_back_holds(&climber->way_back, (int)(spot - spots)))
            best = spot;
    }
    return foot_of(climber, best->perch.centre);
}

// Something that it could take, beyond a drop that it cannot climb again.
static const Find *find_beyond_a_drop(const Climber *climber) {
    LIST_EACH (find, climber->survey.finds) {
        if (can_take(climber, find->prop) && !climber->stacks[find->prop].visited)
            return find;
    }
    return NULL;
}

// Returns whether it moves to ground that it has not tried.
static bool choose_homes(Climber *climber, int start, bool whole, bool took) {
    const Find *beyond = took ? NULL : find_beyond_a_drop(climber);
    bool penned = whole && is_penned(climber, start);
    vec3s placement = penned ? climber->free_home : best_home(climber, start);
    bool lifted = penned && !glms_vec3_eqv(placement, climber->homes.items[0]);
    climber->free_home = placement;
    if (beyond) {
        climber->stacks[beyond->prop].visited = true;
        placement = foot_of(climber, beyond->centre);
    }
    climber->homes.count = 0;
    LIST_PUSH(climber->homes, placement);
    for (int spot = 0; spot < climber->graph.spots.count; spot++) {
        if (way_back_holds(&climber->way_back, spot) && !climber->graph.spots.items[spot].platform)
            LIST_PUSH(climber->homes,
                      foot_of(climber, climber->graph.spots.items[spot].perch.centre));
    }
    return beyond || lifted;
}

static void note_misses(Climber *climber) {
    LIST_EACH (awaited, climber->awaited)
        climber->stacks[awaited->prop].hopeless = true;
    for (int prop = 0; prop < climber->sim->props.count; prop++) {
        PropStory *story = &climber->ascent->props.items[prop];
        if (story->last_found_m && !story->missed_m && wants(climber, prop) &&
            story->last_found_m < climber->stage_m)
            story->missed_m = climber->stage_m;
    }
}

static void list_awaited(Climber *climber) {
    climber->awaited.count = 0;
    for (int prop = 0; climber->approach->urgent_m && prop < climber->sim->props.count; prop++) {
        if (is_urgent(climber, prop) && can_take(climber, prop) && !climber->stacks[prop].hopeless)
            LIST_PUSH(climber->awaited, (Awaited){prop, 0});
    }
}

// Returns false once the survey is whole.
static bool survey_further(Climber *climber) {
    Survey *survey = &climber->survey;
    int first = survey->finds.count;
    if (!survey_step(survey))
        return false;
    bool reaches_out = climber->graph.spots.items[survey->spot].level > 0;
    for (int i = climber->awaited.count - 1; i >= 0 && (reaches_out || survey->finds.count > first);
         i--) {
        Awaited *awaited = &climber->awaited.items[i];
        if (reaches_out && awaited->tries < MOST_REACH_OUTS &&
            !survey_has_found(survey, awaited->prop))
            awaited->tries += survey_reach_out(survey, awaited->prop);
        if (survey_has_found(survey, awaited->prop))
            *awaited = climber->awaited.items[--climber->awaited.count];
    }
    note_finds(climber, first);
    return true;
}

static bool has_found_enough(const Climber *climber) {
    double found_m3 = climber->awaited.count ? climber->urgent_m3 : climber->fresh_m3;
    return climber->ascent->volume_m3 + climber->sim->rules.growth * found_m3 >=
           climber->stage_end_m3;
}

// Returns whether another stage could do more.
static bool run_stage(Climber *climber) {
    const Sim *sim = climber->sim;
    const Approach *approach = climber->approach;
    Ascent *ascent = climber->ascent;
    const int *work = &climber->graph.walker.work, first_work = *work;
    climber->stage_m = (float)sphere_diameter(ascent->volume_m3);
    climber->stage_end_m3 = ascent->volume_m3 * pow(approach->stage_growth, 3);
    climber->fresh_m3 = climber->urgent_m3 = 0;
    ground_graph_reset(&climber->graph, sim, ascent->volume_m3);
    int start = enter(climber);
    if (start == NO_SPOT)
        return false;
    double up_to_m3 =
        approach->exhaustive ? 0 : sticking_limit_m3(sim->rules, climber->stage_end_m3);
    survey_begin(&climber->survey, &climber->graph, start,
                 (SurveyQuery){up_to_m3, wants, NULL, climber, .open_first = true});
    list_awaited(climber);

    int allowed =
        approach->exhaustive ? approach->most_work : climber->spare_work / SPARE_WORK_SHARE;
    bool whole = false, took = false;
    while (!whole && !took && *work < approach->most_work) {
        while (!whole && *work < approach->most_work &&
               (*work - first_work < allowed || !has_found_enough(climber)))
            whole = !survey_further(climber);
        way_back_find(&climber->way_back, &climber->graph, start);
        took = take_what_is_there(climber);
        allowed = 2 * (*work - first_work);
        if (!whole && !took && *work - first_work > MOST_WORK_BEFORE_A_DROP &&
            find_beyond_a_drop(climber)) {
            climber->dropped_early = true;
            break;
        }
    }
    climber->spare_work -= *work - first_work;
    ascent->saw_all &= whole;
    ascent->cut_short = *work >= approach->most_work;
    if (whole)
        note_misses(climber);
    return (choose_homes(climber, start, whole, took) || took) && !ascent->cut_short;
}

void ascent_run(Ascent *ascent, const Sim *sim, const Approach *approach) {
    *ascent = (Ascent){.props = ascent->props,
                       .volume_m3 = sim->balls[0].volume_m3,
                       .saw_all = true,
                       .moved_house = approach->home_prop != NO_PROP};
    LIST_RESERVE(ascent->props, sim->props.count);
    ascent->props.count = sim->props.count;
    memset(ascent->props.items, 0, (size_t)sim->props.count * sizeof(PropStory));
    Climber climber = {sim,
                       approach,
                       ascent,
                       .spare_work = approach->spare_work,
                       .extras_left = approach->extra_count,
                       .goal_left = sim->goal_count,
                       .free_home =
                           v3_along(sim->balls[0].pose.position, V3_UP, -sim->balls[0].radius_m)};
    LIST_PUSH(climber.homes, climber.free_home);
    find_stacks(&climber);
    grow(&climber, 0);
    while (run_stage(&climber))
        continue;
    ascent->cut_short |= climber.dropped_early && !ascent->won;
    ascent->work = climber.graph.walker.work;
    ground_graph_destroy(&climber.graph);
    survey_destroy(&climber.survey);
    way_back_destroy(&climber.way_back);
    LIST_FREE(climber.homes);
    LIST_FREE(climber.awaited);
    free(climber.stacks);
}
