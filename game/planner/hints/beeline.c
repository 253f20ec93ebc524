#include "planner/hints/beeline.h"

#include "planner/paths/course.h"

static const struct {
    float nearest_d, farthest_d; // it looks twice as far each time, so a crowd costs little
    float coasting_s;            // how long the ball goes on as it is, whatever the arrow says
    float sunk_r;                // a prop's top may be this far below the ball's lowest point
} TUNING = {.nearest_d = 3, .farthest_d = 12, .coasting_s = 0.6f, .sunk_r = 0.15f};

enum { MOST_TRIED = 10, MOST_FOUND = 2 };

typedef struct {
    Find items[MOST_TRIED]; // cheapest first
    int count;
} Shortlist;

static void shortlist_offer(Shortlist *list, Find find) {
    if (list->count == MOST_TRIED && find.cost_m >= list->items[MOST_TRIED - 1].cost_m)
        return;
    list->count += list->count < MOST_TRIED;
    int at = list->count - 1;
    for (; at > 0 && list->items[at - 1].cost_m > find.cost_m; at--)
        list->items[at] = list->items[at - 1];
    list->items[at] = find;
}

// Those between two distances that are at the ball's own level.
static Shortlist shortlist_of(Survey *survey, const Ball *ball, float beyond_m, float within_m) {
    Walker *walker = &survey->graph->walker;
    vec3s from = ball->pose.position;
    Bounds level = bounds_around(from, v3(within_m, 0, within_m));
    level.min.y -= (1 + TUNING.sunk_r) * ball->radius_m;
    Hits hits = physics_in_bounds(walker->sim->physics, level, survey_filter(survey));
    walker->work += 1 + hits.count / 16;
    vec3s coasted = v3_along(from, v3_flat(ball->velocity), TUNING.coasting_s);
    Shortlist list = {0};
    LIST_EACH (hit, hits) {
        vec3s at = walker->sim->props.items[hit->tag].pose.position;
        at.y = from.y;
        float distance_m = glms_vec3_distance(from, at);
        if (distance_m >= beyond_m && distance_m < within_m && survey_seeks(survey, hit->tag))
            shortlist_offer(&list,
                            (Find){hit->tag, NO_SPOT, at, glms_vec3_distance(coasted, at), false});
    }
    return list;
}

void beeline_find(Survey *survey, const Ball *ball) {
    Walker *walker = &survey->graph->walker;
    vec3s from = ball->pose.position;
    float diameter_m = 2 * ball->radius_m, beyond_d = 0, within_d = TUNING.nearest_d;
    while (within_d <= TUNING.farthest_d && survey->finds.count < MOST_FOUND) {
        Shortlist list = shortlist_of(survey, ball, beyond_d * diameter_m, within_d * diameter_m);
        for (int i = 0; i < list.count && survey->finds.count < MOST_FOUND; i++) {
            vec3s to = list.items[i].centre;
            if (course_has_safe_run(walker->sim, ball, to, NO_LANDMARK) &&
                walker_has_clear_run(walker, from, to) && walker_has_lane(walker, from, to) &&
                !walker_run_passes_bumper(walker, from, to))
                survey_add(survey, list.items[i]);
        }
        beyond_d = within_d;
        within_d *= 2;
    }
}
