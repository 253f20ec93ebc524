#include "sim/sticking.h"

#include "sim/ball.h"
#include "sim/missions.h"
#include "sim/powers.h"
#include "sim/props.h"
#include "sim/scenery.h"

#include <string.h>

static const float SURELY_TOUCHING_R = 0.8f; // the ball may dent a prop that is in its way

static const double DOUBLING_IN_VOLUME = 8;

// A ball's volume times the factor of its ratio, or the reverse. Between two factors that is a
// straight line, so that it can be undone exactly.
static double along_steps(Rules rules, double value, bool reverses) {
    double factor = 1;
    for (int i = 0; i < rules.ratio_step_count; i++) {
        RatioStep step = rules.ratio_steps[i];
        double from_m3 = step.ball_m3 / DOUBLING_IN_VOLUME;
        const double from[] = {from_m3, from_m3 * factor},
                     to[] = {step.ball_m3, step.ball_m3 * step.factor};
        if (value <= from[reverses])
            break;
        if (value < to[reverses])
            return from[!reverses] + (to[!reverses] - from[!reverses]) * (value - from[reverses]) /
                                         (to[reverses] - from[reverses]);
        factor = step.factor;
    }
    return reverses ? value / factor : value * factor;
}

double sticking_limit_m3(Rules rules, double ball_volume_m3) {
    return rules.stick_ratio * along_steps(rules, ball_volume_m3, false);
}

double sticking_diameter_for(Rules rules, double prop_volume_m3) {
    return sphere_diameter(along_steps(rules, prop_volume_m3 / rules.stick_ratio, true));
}

double sticking_floor_m3(const Sim *sim, double ball_volume_m3) {
    return fmin(sim->rules.ignore_ratio * ball_volume_m3, sim->least_goal_m3 / 2);
}

// `change` is 1 for a prop that joins the ball, and -1 for one that leaves.
static void account_for(Sim *sim, Ball *ball, int prop, int change) {
    ball_set_volume(ball, ball->volume_m3 +
                              change * sim->rules.growth * sim_kind_of(sim, prop)->volume_m3);
    ball->picked_count += change;
    sim->props_left -= change;
    sim->kinds[sim->props.items[prop].placement.kind].stuck_count += change;
    sim->goal_left -= sim->kinds[sim->props.items[prop].placement.kind].is_goal ? change : 0;
}

void sticking_add_sunk(Sim *sim, Ball *ball, int index) {
    Prop *prop = &sim->props.items[index];
    prop->carrier = (int)(ball - sim->balls);
    prop->stuck_before = ball->newest_prop;
    ball->newest_prop = index;
    account_for(sim, ball, index, 1);
}

// They are inside it, so they are not seen on the ball. What would end a mission is left to fall.
static void take_contents(Sim *sim, Ball *ball, int whole) {
    scenery_list_contents(sim, whole, sticking_limit_m3(sim->rules, ball->volume_m3));
    LIST_EACH (index, sim->nearby) {
        if (missions_forbid(sim, sim->props.items[*index].placement.kind))
            continue;
        props_take_quietly(sim, *index);
        if (sim_kind_of(sim, *index)->power)
            continue;
        sticking_add_sunk(sim, ball, *index);
        sim_emit(sim, EVENT_STICK, ball, *index);
    }
}

static void attach(Sim *sim, Ball *ball, const Hit *touch) {
    int index = touch->tag;
    Prop *prop = &sim->props.items[index];
    if (scenery_stands_for(sim, prop))
        take_contents(sim, ball, index);
    props_take(sim, index);
    sticking_add_sunk(sim, ball, index);

    versors back = glms_quat_conjugate(ball->pose.rotation);
    Pose arrival = pose_combine(
        pose_of(V3_ZERO, back),
        pose_of(glms_vec3_sub(prop->pose.position, ball->pose.position), prop->pose.rotation));
    vec3s side = glms_quat_rotatev(back, glms_vec3_negate(touch->normal));
    heap_add(&ball->heap, index, sim_kind_of(sim, index), arrival, side,
             (float)ball->diameter_m / 2, sim->tick);
    sim_emit(sim, EVENT_STICK, ball, index);
}

// The reach goes past the core, so it could otherwise go through a thin wall, of scenery or of a
// prop.
static bool is_behind_something(Sim *sim, const Ball *ball, const Hit *touch) {
    if (touch->distance_m <= SURELY_TOUCHING_R * ball->radius_m)
        return false;
    vec3s short_of_it = v3_along(touch->point, touch->normal, 0.002f * ball->radius_m);
    Hit wall;
    return physics_cast(sim->physics, ball->pose.position, short_of_it, 0,
                        ball_blockers(sim, ball, PHYSICS_SOLID | PHYSICS_LOOSE), &wall);
}

static int by_prop_then_distance(const void *left, const void *right) {
    const Hit *a = left, *b = right;
    if (a->tag != b->tag)
        return a->tag - b->tag;
    // qsort may leave equals in any order, so nothing that differs is equal.
    const float first[] = {a->distance_m, a->normal.x, a->normal.y, a->normal.z},
                second[] = {b->distance_m, b->normal.x, b->normal.y, b->normal.z};
    int i = 0;
    while (i < COUNT_OF(first) - 1 && first[i] == second[i])
        i++;
    return (first[i] > second[i]) - (first[i] < second[i]);
}

static void add_touched(Sim *sim, const Ball *ball, float reach_m, double over_m3,
                        double up_to_m3) {
    Hits hits =
        physics_near(sim->physics, ball->pose.position, powers_reach(sim, ball) * reach_m,
                     (Filter){.layers = PHYSICS_PROPS, .over_m3 = over_m3, .up_to_m3 = up_to_m3});
    LIST_EACH (hit, hits)
        LIST_PUSH(sim->touched, *hit);
}

void sticking_collect(Sim *sim, Ball *ball) {
    float reach_m = sim->tuning.stick_reach_r * ball->radius_m;
    double floor_m3 = sticking_floor_m3(sim, ball->volume_m3);
    sim->touched.count = 0;
    add_touched(sim, ball, reach_m, floor_m3, sticking_limit_m3(sim->rules, ball->volume_m3));
    if (floor_m3 >= POWER_M3)
        add_touched(sim, ball, reach_m, 0, POWER_M3);
    if (sim->touched.count == 0)
        return;
    qsort(sim->touched.items, (size_t)sim->touched.count, sizeof(Hit), by_prop_then_distance);
    LIST_EACH (touch, sim->touched) {
        const Prop *prop = &sim->props.items[touch->tag];
        // A magnet leaves alone what would end a mission.
        bool decides = missions_forbid(sim, prop->placement.kind);
        if (prop->state == PROP_STUCK || sim->tick < prop->sticky_from ||
            !missions_allow_pickup(sim, ball) || (decides && touch->distance_m > reach_m) ||
            is_behind_something(sim, ball, touch))
            continue;
        sim->decider = decides ? touch->tag : NO_PROP;
        if (sim_kind_of(sim, touch->tag)->power)
            powers_take(sim, ball, touch->tag);
        else
            attach(sim, ball, touch);
    }
    // Only now, so that what is picked up in the same tick is not woken first.
    props_wake_unsupported(sim);
}

int sticking_remove_newest(Sim *sim, Ball *ball) {
    int index = ball->newest_prop;
    ball->newest_prop = sim->props.items[index].stuck_before;
    account_for(sim, ball, index, -1);
    heap_remove(&ball->heap, index);
    return index;
}
