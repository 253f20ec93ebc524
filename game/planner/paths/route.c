#include "planner/paths/route.h"

#include "sim/elements.h"
#include "sim/sticking.h"

static const struct {
    float look_ahead_d, squeeze_ahead_d;
    float near_enough_d, slowing_d, boarding_d, least_push; // at platforms
    float touching_d; // from the last waypoint to the skin of a target that has not moved
} TUNING = {.look_ahead_d = 10,
            .squeeze_ahead_d = 2.5f,
            .near_enough_d = 0.25f,
            .slowing_d = 2.5f,
            .boarding_d = 1.5f,
            .least_push = 0.4f,
            .touching_d = 0.6f};

enum { MOST_WAYPOINTS_TRIED = 24 };

static const Ball *ball_of(const Guide *guide) {
    return &guide->sim->balls[guide->ball];
}

void route_trace(Guide *guide, const Find *find) {
    guide->passed = 0;
    guide->route_tick = guide->sim->tick;
    guide->is_astray = false;
    if (find->spot == NO_SPOT) {
        guide->route.count = 0;
        LIST_PUSH(guide->route, (Waypoint){.centre = guide->surveyed_from});
        LIST_PUSH(guide->route, (Waypoint){find->centre, .cost_m = find->cost_m});
        return;
    }
    const Reach *reaches = guide->survey.reaches.items;
    int count = 1;
    for (int spot = find->spot; spot != NO_SPOT; spot = reaches[spot].came_from)
        count++;
    LIST_RESERVE(guide->route, count);
    guide->route.count = count;
    guide->route.items[--count] =
        (Waypoint){find->centre, guide->graph.spots.items[find->spot].brink, find->cost_m, 0};
    for (int spot = find->spot; spot != NO_SPOT; spot = reaches[spot].came_from)
        guide->route.items[--count] = (Waypoint){
            guide->graph.spots.items[spot].perch.centre, guide->graph.spots.items[spot].brink,
            reaches[spot].cost_m, guide->graph.spots.items[spot].platform};
}

void route_set_obstacles(const Guide *guide, Walker *walker) {
    if (guide->goes_round)
        walker->blockers.loose_over_m3 =
            sticking_limit_m3(guide->sim->rules, ball_of(guide)->volume_m3);
    bool hinted = guide->left;
    if (!hinted)
        return;
    LIST_EACH (kind, guide->sim->level->kinds)
        walker->shuns_bumpers |= kind->surface.bumper > 0;
}

vec3s route_target_place(const Guide *guide) {
    if (guide->target != NO_PROP)
        return guide->sim->props.items[guide->target].pose.position;
    // A little way in from its nearest edge.
    return glms_vec3_lerp(elements_nearest_point(guide->sim, guide->landmark,
                                                 guide->route.items[guide->route.count - 1].centre),
                          bounds_centre(elements_bounds(guide->sim, guide->landmark)), 0.3f);
}

// The next waypoint that is a deck, or 0 for none unless the ball is on it. It moves with its
// platform.
static int next_deck(Guide *guide, bool *is_aboard) {
    const Ball *ball = ball_of(guide);
    for (int i = guide->passed; i < guide->route.count; i++) {
        Waypoint *waypoint = &guide->route.items[i];
        if (!waypoint->platform)
            continue;
        waypoint->centre =
            decks_centre(guide->sim, waypoint->platform - 1, guide->sim->tick, ball->radius_m);
        *is_aboard =
            decks_hold(guide->sim, waypoint->platform - 1, ball->pose.position, ball->radius_m);
        if (*is_aboard || i > guide->passed)
            return i;
        guide->passed++; // it has stepped off
    }
    *is_aboard = false;
    return 0;
}

// It slows down in time to stop there.
static Leg hold_at(const Ball *ball, vec3s point, LegSort sort) {
    float away_d = glms_vec3_norm(v3_flat(glms_vec3_sub(point, ball->pose.position))) /
                   (float)ball->diameter_m;
    return (Leg){point, away_d < TUNING.near_enough_d ? 0 : fminf(away_d / TUNING.slowing_d, 1),
                 sort};
}

Leg route_leg(Guide *guide, int ahead) {
    const Ball *ball = ball_of(guide);
    const Waypoint *route = guide->route.items;
    bool is_aboard;
    int deck = next_deck(guide, &is_aboard);
    if (!is_aboard && (deck == 0 || ahead != deck - 1))
        return (Leg){route[ahead].centre, 1, LEG_ROLL};
    int platform = route[deck].platform - 1;
    if (is_aboard && deck + 1 == guide->route.count - 1) {
        Leg leg = hold_at(ball, route_target_place(guide), LEG_ROLL);
        return (Leg){leg.toward, fmaxf(leg.push, TUNING.least_push), LEG_ROLL};
    }
    vec3s landing = route[is_aboard ? deck + 1 : deck - 1].centre;
    bool is_near = is_aboard || glms_vec3_distance(landing, ball->pose.position) <
                                    TUNING.boarding_d * ball->diameter_m;
    if (is_near && decks_are_docked(guide->sim, platform, landing, ball->radius_m))
        return (Leg){is_aboard ? landing : route[deck].centre, 1, LEG_ROLL};
    return is_aboard ? hold_at(ball, route[deck].centre, LEG_RIDE)
                     : hold_at(ball, landing, is_near ? LEG_WAIT : LEG_ROLL);
}

int route_look_ahead(Guide *guide) {
    bool is_aboard;
    int deck = next_deck(guide, &is_aboard);
    if (is_aboard) {
        guide->is_astray = false;
        guide->passed = deck;
        return deck + 1;
    }
    Walker walker = walker_of(guide->sim, sphere_volume(2 * ball_of(guide)->radius_m));
    route_set_obstacles(guide, &walker);
    vec3s ball = ball_of(guide)->pose.position;
    float diameter_m = (float)ball_of(guide)->diameter_m;
    const Waypoint *route = guide->route.items;
    int last = deck > 0 ? deck - 1 : guide->route.count - 1,
        end = guide->passed + MOST_WAYPOINTS_TRIED < last ? guide->passed + MOST_WAYPOINTS_TRIED
                                                          : last;
    for (int i = guide->passed + 1; i <= end; i++) {
        if (glms_vec3_distance2(route[i].centre, ball) <=
            glms_vec3_distance2(route[guide->passed].centre, ball))
            guide->passed = i;
    }
    int next = guide->passed < last ? guide->passed + 1 : last, far = next;
    while (far < end &&
           glms_vec3_distance(route[far].centre, ball) < TUNING.look_ahead_d * diameter_m)
        far++;
    int altar = guide->target == NO_PROP ? guide->landmark : NO_LANDMARK;
    // Halving keeps the cost down; it need not be the very farthest.
    for (; far > next; far = (far + next) / 2) {
        bool is_near =
            glms_vec3_distance(route[far].centre, ball) < TUNING.squeeze_ahead_d * diameter_m;
        if (course_has_safe_run(guide->sim, ball_of(guide), route[far].centre, altar) &&
            !walker_run_passes_bumper(&walker, ball, route[far].centre) &&
            (is_near || walker_has_elbow_room(&walker, ball, route[far].centre)) &&
            walker_has_clear_run(&walker, ball, route[far].centre))
            return far;
    }
    guide->is_astray = glms_vec3_distance(route[guide->passed].centre, ball) > diameter_m &&
                       !walker_has_clear_run(&walker, ball, route[next].centre);
    // A straight run has nothing to go back to but where it began.
    return guide->is_astray && last > 1 ? guide->passed : next;
}

float route_left_m(const Guide *guide) {
    const Ball *ball = ball_of(guide);
    const Waypoint *end = &guide->route.items[guide->route.count - 1],
                   *passed = &guide->route.items[guide->passed], *next = passed + (passed < end);
    float moved_m = glms_vec3_norm(v3_flat(glms_vec3_sub(route_target_place(guide), end->centre)));
    if (guide->is_astray || moved_m > sim_kind_of(guide->sim, guide->target)->radius_m +
                                          TUNING.touching_d * ball->diameter_m)
        return INFINITY;
    return end->cost_m - next->cost_m + glms_vec3_distance(next->centre, ball->pose.position);
}
