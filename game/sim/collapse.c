#include "sim/collapse.h"

#include "sim/debris.h"
#include "sim/props.h"
#include "sim/rovers.h"

#include <stdlib.h>

// Bullet's share, in awake budgets: by itself, and beside a budget or more of debris.
static const float ALONE_BUDGETS = 1.25f, BESIDE_DEBRIS_BUDGETS = 0.375f;
static const float WIDENING = 1.05f, RESTING_SHARE = 0.25f; // the second is of a prop's least size
enum { SETTLED_TICKS = 6, MOST_NEWCOMERS = 16, MOST_DROPPED_A_TICK = 200 };

typedef struct {
    float gap_m;
    int prop;
} Contender;

// From the surface of the nearest ball.
static float gap_to_ball_m(const Sim *sim, int prop) {
    float least_m = INFINITY;
    for (const Ball *ball = sim->balls; ball < sim->balls + SIM_MAX_BALLS; ball++) {
        if (ball->present)
            least_m = fminf(least_m, glms_vec3_distance(ball->pose.position,
                                                        sim->props.items[prop].pose.position) -
                                         ball->radius_m);
    }
    return least_m - sim_kind_of(sim, prop)->radius_m;
}

// A capsule cannot hang on a hinge, and nothing carries debris.
static bool may_be_debris(const Sim *sim, int index) {
    const Prop *prop = &sim->props.items[index];
    bool is_carried = prop->state == PROP_AWAKE &&
                      glms_vec3_norm2(sim->awake.items[prop->awake_slot].carried) > 0;
    return !props_hinge(sim, index) && !rovers_find(sim, index) && !is_carried;
}

// How many props Bullet keeps from one tick to the next.
static int bullets_share(const Sim *sim) {
    float budget = sim->tuning.awake_budget;
    return (int)ceilf(budget * glm_lerp(ALONE_BUDGETS, BESIDE_DEBRIS_BUDGETS,
                                        fminf((float)sim->debris.count / budget, 1)));
}

bool collapse_has_room_in_bullet(const Sim *sim) {
    return sim->awake.count < bullets_share(sim) + MOST_NEWCOMERS;
}

bool collapse_is_exact(const Sim *sim, int prop) {
    return !may_be_debris(sim, prop) ||
           (collapse_has_room_in_bullet(sim) &&
            (isinf(sim->exact_within_m) || gap_to_ball_m(sim, prop) <= sim->exact_within_m));
}

static bool has_room(const Sim *sim) {
    return sim->debris.count < (int)sim->tuning.debris_budget;
}

bool collapse_may_topple(const Sim *sim, int prop) {
    return has_room(sim) && !sim->props.items[prop].placement.fixed && may_be_debris(sim, prop);
}

// By boxes: its centre is over scenery, or between the props that are under it.
static bool is_held_up(Sim *sim, int index) {
    const Prop *prop = &sim->props.items[index];
    Bounds own = physics_body_bounds(sim->physics, prop->body), under = own;
    float slack_m = RESTING_SHARE * glms_vec3_min(bounds_size(own));
    vec3s centre = prop->pose.position;
    if (physics_cast(sim->physics, centre, v3(centre.x, own.min.y - slack_m, centre.z), 0,
                     (Filter){.layers = PHYSICS_SOLID}, &(Hit){0}))
        return true;
    under.min.y -= slack_m / 4;
    under.max.y = centre.y - slack_m;
    Hits hits = physics_in_bounds(sim->physics, under,
                                  (Filter){.layers = PHYSICS_LOOSE, .except = prop->body});
    Bounds held = bounds_empty();
    LIST_EACH (hit, hits) {
        Bounds other = physics_body_bounds(sim->physics, sim->props.items[hit->tag].body);
        if (bounds_centre(other).y < under.max.y)
            held = bounds_merged(held, other);
    }
    return held.min.x < centre.x && centre.x < held.max.x && held.min.z < centre.z &&
           centre.z < held.max.z;
}

void collapse_queue(Sim *sim, int index) {
    if (!sim->props.items[index].undermined)
        LIST_PUSH(sim->undermined, index);
    sim->props.items[index].undermined = true;
}

void collapse_undermine(Sim *sim, int index) {
    Prop *prop = &sim->props.items[index];
    if (prop->undermined || !may_be_debris(sim, index) || is_held_up(sim, index))
        return;
    if (has_room(sim))
        debris_add(sim, index);
    else
        collapse_queue(sim, index);
}

void collapse_drop_the_waiting(Sim *sim) {
    for (int i = 0; i < MOST_DROPPED_A_TICK && sim->undermined.count > 0 && has_room(sim); i++) {
        int index = sim->undermined.items[--sim->undermined.count];
        sim->props.items[index].undermined = false;
        if (sim->props.items[index].state == PROP_DORMANT)
            collapse_undermine(sim, index);
    }
}

static int nearest_first(const void *left, const void *right) {
    const Contender *a = left, *b = right;
    return a->gap_m != b->gap_m ? (a->gap_m > b->gap_m ? 1 : -1) : a->prop - b->prop;
}

static void take_from_bullet(Sim *sim, int index) {
    const Prop *prop = &sim->props.items[index];
    int still_ticks = sim->awake.items[prop->awake_slot].still_ticks;
    bool is_moving = prop->disturbed && still_ticks < SETTLED_TICKS;
    Velocity velocity = physics_body_velocity(sim->physics, prop->body);

    props_sleep(sim, index);
    if (rovers_find(sim, index))
        return;
    if (is_moving && has_room(sim))
        debris_add(sim, index)->velocity = velocity;
    else if (still_ticks < SETTLED_TICKS)
        collapse_undermine(sim, index);
}

void collapse_keep_to_budget(Sim *sim) {
    int most = bullets_share(sim);
    if (sim->awake.count <= most) {
        float least_m = (float)sim->level->ball.diameter_m / 20;
        sim->exact_within_m = sim->debris.count == 0 && sim->awake.count <= most / 2
                                  ? INFINITY
                                  : WIDENING * fmaxf(sim->exact_within_m, least_m);
        return;
    }
    Contender *candidates = memory_zeroed((size_t)sim->awake.count, sizeof *candidates);
    int count = 0;
    LIST_EACH (awake, sim->awake)
        candidates[count++] = (Contender){
            may_be_debris(sim, awake->prop) ? gap_to_ball_m(sim, awake->prop) : -INFINITY,
            awake->prop};
    qsort(candidates, (size_t)count, sizeof *candidates, nearest_first);
    sim->exact_within_m = fmaxf(candidates[most].gap_m, 0);
    for (int i = most; i < count; i++) {
        if (candidates[i].gap_m > -INFINITY)
            take_from_bullet(sim, candidates[i].prop);
    }
    free(candidates);
}
