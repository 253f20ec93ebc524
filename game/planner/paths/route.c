#include "planner/paths/route.h"

#include "sim/elements.h"
#include "sim/sticking.h"

static const struct {
    float look_ahead_d, squeeze_ahead_d;
    float touching_d; // from the last waypoint to the skin of a target that has not moved
} TUNING = {.look_ahead_d = 10, .squeeze_ahead_d = 2.5f, .touching_d = 0.6f};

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
        LIST_PUSH(guide->route, (Waypoint){guide->surveyed_from, false, 0});
        LIST_PUSH(guide->route, (Waypoint){find->centre, false, find->cost_m});
        return;
    }
    const Reach *reaches = guide->survey.reaches.items;
    int count = 1;
    for (int spot = find->spot; spot != NO_SPOT; spot = reaches[spot].came_from)
        count++;
    LIST_RESERVE(guide->route, count);
    guide->route.count = count;
    guide->route.items[--count] =
        (Waypoint){find->centre, guide->graph.spots.items[find->spot].brink, find->cost_m};
    for (int spot = find->spot; spot != NO_SPOT; spot = reaches[spot].came_from)
        guide->route.items[--count] =
            (Waypoint){guide->graph.spots.items[spot].perch.centre,
                       guide->graph.spots.items[spot].brink, reaches[spot].cost_m};
}

void route_heed_loose_props(const Guide *guide, Walker *walker) {
    if (guide->goes_round)
        walker->blockers.loose_over_m3 =
            sticking_limit_m3(guide->sim->rules, ball_of(guide)->volume_m3);
}

vec3s route_target_place(const Guide *guide) {
    if (guide->target != NO_PROP)
        return guide->sim->props.items[guide->target].pose.position;
    // A little way in from its nearest edge.
    return glms_vec3_lerp(elements_nearest_point(guide->sim, guide->landmark,
                                                 guide->route.items[guide->route.count - 1].centre),
                          bounds_centre(elements_bounds(guide->sim, guide->landmark)), 0.3f);
}

int route_look_ahead(Guide *guide) {
    Walker walker = walker_of(guide->sim, sphere_volume(2 * ball_of(guide)->radius_m));
    route_heed_loose_props(guide, &walker);
    vec3s ball = ball_of(guide)->pose.position;
    float diameter_m = (float)ball_of(guide)->diameter_m;
    const Waypoint *route = guide->route.items;
    int last = guide->route.count - 1, end = guide->passed + MOST_WAYPOINTS_TRIED < last
                                                 ? guide->passed + MOST_WAYPOINTS_TRIED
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
