#include "sim/props.h"

#include "level/json/movement.h"
#include "sim/ball.h"
#include "sim/cargo.h"
#include "sim/collapse.h"
#include "sim/debris.h"
#include "sim/rovers.h"
#include "sim/scenery.h"
#include "sim/solids.h"
#include "sim/strolls.h"
#include "sim/surfaces.h"

#include <string.h>

// A prop is moving once it is this far from its anchor: a share of its size, or about a degree.
// Distance is used, not speed, so that a trembling prop sleeps and a creeping one does not.
static const float MOVED_SHARE = 0.01f, TURNED_COSINE = 0.99996f;
static const float TOUCHING_SHARE = 0.03f, LEAST_TOUCHING_M = 0.001f;
static const float UPRIGHT_COSINE = 0.9998f;
static const float GUARDED_SHARE = 0.6f;
// In a prop's least size, and seconds.
static const float RESTING_GRAVITY = 20, RESTING_SPEED = 2, GRAVITY_BY_SPEED = 60;
static const float FOOT_SHARE = 0.4f, RESTING_SHARE = 0.1f; // of a prop's least size
static const float HEAPED_SPEED_R = 2;                      // a second
enum { TALL_STACK = 5, TREMBLING_TICKS = 2 * SIM_TICK_HZ };
static const float TREMBLING_R = 0.25f; // between two looks, and in a second
static const float HINGE_DAMPING = 0.4f;
static const double SMALL_NEIGHBOUR = 1.0 / 64; // by volume: a quarter of the size
static const double USUAL_KG_PER_M3 = 600, MOST_DENSITY_RATIO = 50;

static const Filter LOOSE_PROPS = {.layers = PHYSICS_LOOSE};

static void create_body(Sim *sim, int index, Pose pose, bool fixed) {
    Prop *prop = &sim->props.items[index];
    PhysicsLayer layer = fixed ? PHYSICS_FIXED : PHYSICS_LOOSE;
    BodyDef def = {pose, sim->kinds[prop->placement.kind].shape,
                   scenery_stands_for(sim, prop) ? PHYSICS_SENSOR : layer, index,
                   sim_kind_of(sim, index)->volume_m3};
    prop->body = physics_body_create(sim->physics, &def);
    surfaces_apply(sim, prop->body, sim_kind_of(sim, index), pose, false);
    prop->pose = pose;
    prop->state = PROP_DORMANT;
}

void props_embody(Sim *sim, int index, Pose pose) {
    create_body(sim, index, pose, false);
}

void props_add(Sim *sim, const Placement *placement) {
    LIST_PUSH(sim->props, (Prop){.placement = *placement, .stuck_before = NO_PROP});
    Placement *own = &sim->props.items[sim->props.count - 1].placement;
    own->fixed |= sim->level->kinds.items[own->kind].power != POWER_NONE; // it hovers
    create_body(sim, sim->props.count - 1, own->pose, own->fixed);
    rovers_enlist(sim, sim->props.count - 1);
    sim->kinds[placement->kind].prop_count++;
    sim->lowest_y = fminf(sim->lowest_y, placement->pose.position.y -
                                             sim_kind_of(sim, sim->props.count - 1)->radius_m);
}

// Under a big ball's gravity small props would fall through shelves, so each has its own.
float props_gravity(const Sim *sim, int prop) {
    return fmaxf(9.81f, tuning_gravity(&sim->tuning, sim_kind_of(sim, prop)->radius_m));
}

static bool is_crowded(const Sim *sim) {
    return sim->awake.count >= (int)sim->tuning.awake_budget;
}

// A kind with a mass weighs what a plain one of that mass would, within what the solver can bear.
float props_mass(const Sim *sim, int prop) {
    const Kind *kind = sim_kind_of(sim, prop);
    double volume_m3 = kind->volume_m3;
    if (kind->mass_kg > 0)
        volume_m3 = fmin(fmax(kind->mass_kg / USUAL_KG_PER_M3, volume_m3 / MOST_DENSITY_RATIO),
                         volume_m3 * MOST_DENSITY_RATIO);
    return sim->tuning.prop_density * tuning_mass(volume_m3);
}

const Hinge *props_hinge(const Sim *sim, int index) {
    const Prop *prop = &sim->props.items[index];
    return prop->unhinged ? NULL : habit_hinge(sim->level, &prop->placement);
}

static void set_dynamics(Sim *sim, int index, bool ignores_small) {
    const Kind *kind = sim_kind_of(sim, index);
    const Hinge *hinge = props_hinge(sim, index);
    Hinge about_centre =
        hinge ? (Hinge){glms_vec3_sub(hinge->at, kind->centre), hinge->axis} : (Hinge){0};
    Dynamics dynamics = {
        .mass = props_mass(sim, index),
        // A tiny prop turns too fast for the tick, and trembles, unless it is made sluggish.
        .inertia_scale = glm_clamp(0.12f / kind->radius_m, 1.5f, 10),
        .gravity = props_gravity(sim, index),
        .friction = sim->tuning.prop_friction,
        .linear_damping = hinge ? HINGE_DAMPING : 0.05f,
        .angular_damping = hinge ? HINGE_DAMPING : sim->tuning.prop_spin_damping,
        .hinge = hinge ? &about_centre : NULL,
        .hung_at = sim->props.items[index].placement.pose,
        .passes_through_m3 = ignores_small ? kind->volume_m3 * SMALL_NEIGHBOUR : 0,
    };
    physics_body_wake(sim->physics, sim->props.items[index].body, &dynamics);
}

void props_wake(Sim *sim, int index) {
    Prop *prop = &sim->props.items[index];
    const Rover *rover = rovers_find(sim, index);
    if (prop->state != PROP_DORMANT || (rover && rover->mode != ROVER_RIDING))
        return;
    Velocity velocity = rover ? cargo_alight(sim, index) : (Velocity){V3_ZERO, V3_ZERO};
    prop->state = PROP_AWAKE;
    props_note_moved(sim, index);
    prop->awake_slot = sim->awake.count;
    LIST_PUSH(sim->awake, (AwakeProp){.previous = prop->pose,
                                      .anchor = prop->pose,
                                      .carried = velocity.linear,
                                      .checked_at = glms_vec3_broadcast(INFINITY),
                                      .prop = index});
    set_dynamics(sim, index, false);
    physics_body_set_velocity(sim->physics, prop->body, velocity);
}

static void leave_awake_list(Sim *sim, const Prop *prop) {
    if (prop->state != PROP_AWAKE)
        return;
    AwakeProp last = sim->awake.items[--sim->awake.count];
    sim->awake.items[prop->awake_slot] = last;
    sim->props.items[last.prop].awake_slot = prop->awake_slot;
}

static float touching_m(Bounds bounds) {
    return fmaxf(LEAST_TOUCHING_M, TOUCHING_SHARE * glms_vec3_min(bounds_size(bounds)));
}

static Bounds bounds_of(const Sim *sim, int prop) {
    return physics_body_bounds(sim->physics, sim->props.items[prop].body);
}

int props_under(Sim *sim, int index) {
    const Prop *prop = &sim->props.items[index];
    Bounds bounds = physics_body_bounds(sim->physics, prop->body);
    float least_m = glms_vec3_min(bounds_size(bounds)), radius_m = FOOT_SHARE * least_m;
    vec3s from = bounds_centre(bounds),
          to = v3(from.x, bounds.min.y + radius_m - RESTING_SHARE * least_m, from.z);
    Hit hit;
    bool found =
        physics_cast(sim->physics, from, to, radius_m,
                     (Filter){.layers = PHYSICS_SOLID | PHYSICS_LOOSE,
                              .loose_over_m3 = sim_kind_of(sim, index)->volume_m3 * SMALL_NEIGHBOUR,
                              .except = prop->body},
                     &hit);
    return found && hit.layer == PHYSICS_LOOSE && hit.normal.y > 0 ? hit.tag : NO_PROP;
}

void props_list_near(Sim *sim, Bounds bounds) {
    Hits hits =
        physics_in_bounds(sim->physics, bounds_grown(bounds, touching_m(bounds)), LOOSE_PROPS);
    sim->nearby.count = 0;
    LIST_EACH (hit, hits)
        LIST_PUSH(sim->nearby, hit->tag);
}

// One that is still in its place, no higher up and not leaning, stands on the same floor and needs
// no support.
static bool may_rest_on(const Sim *sim, int index, Bounds support) {
    const Prop *prop = &sim->props.items[index];
    return prop->disturbed ||
           bounds_of(sim, index).min.y > support.min.y + touching_m(support) / 4 ||
           glms_vec3_max(glms_vec3_abs(rotate_back(prop->pose.rotation, V3_UP))) < UPRIGHT_COSINE;
}

// For a dormant prop that something has touched or left.
static void disturb(Sim *sim, int index) {
    const Rover *rover = rovers_find(sim, index);
    if (rover && rover->mode == ROVER_WANDERING && !strolls_has_footing(sim, rover))
        rovers_go_limp(sim, index);
    if (collapse_is_exact(sim, index))
        props_wake(sim, index);
    else
        collapse_undermine(sim, index);
}

// Wakes the dormant props round `bounds`: any that may rest on what was there, and any of
// `pushed_from_m3` or more. Returns whether some were left asleep.
static bool wake_around(Sim *sim, Bounds bounds, double pushed_from_m3, bool shoves) {
    bool passed_over = false;
    props_list_near(sim, bounds);
    LIST_EACH (prop, sim->nearby) {
        if (sim->props.items[*prop].state != PROP_DORMANT)
            continue;
        // Bullet would spend for ever on the overlaps in a heap, so only a real shove wakes one.
        if (sim->props.items[*prop].heaped && !shoves) {
            if (sim->props.items[*prop].pose.position.y > bounds_centre(bounds).y &&
                pushed_from_m3 > 0)
                collapse_undermine(sim, *prop);
        } else if (sim_kind_of(sim, *prop)->volume_m3 >= pushed_from_m3 ||
                   may_rest_on(sim, *prop, bounds))
            disturb(sim, *prop);
        else
            passed_over = true;
    }
    return passed_over;
}

// A dormant prop is immovable, so a pile has to wake whole for a blow to go through it. Past the
// budget, the rest wake only as their neighbours really move.
static void wake_piles(Sim *sim, int first_slot) {
    for (int slot = first_slot; slot < sim->awake.count && !is_crowded(sim); slot++)
        wake_around(sim, bounds_of(sim, sim->awake.items[slot].prop), 0, false);
}

void props_wake_for_ball(Sim *sim, const Ball *ball) {
    const Hit *ground = &ball->surroundings.ground;
    // A seesaw that the ball starts on has yet to feel its weight.
    bool rests = ball->drive.parked && glms_vec3_norm2(ball->drive.carried) == 0 &&
                 (sim->tick > 1 || ground->layer != PHYSICS_LOOSE);
    if (rests && ball->radius_m == ball->previous_radius_m)
        return;
    float reach_m =
        sim->tuning.lump_reach_r * ball->radius_m + 2 * glms_vec3_norm(ball->velocity) * SIM_TICK_S;
    Hits hits = physics_near(sim->physics, ball->pose.position, reach_m,
                             ball_blockers(sim, ball, PHYSICS_LOOSE));
    int first_slot = sim->awake.count;
    LIST_EACH (hit, hits) {
        if (sim->props.items[hit->tag].state == PROP_DORMANT && !collapse_has_room_in_bullet(sim)) {
            if (collapse_may_topple(sim, hit->tag))
                debris_add(sim, hit->tag);
            continue;
        }
        props_wake(sim, hit->tag);
        if (sim->props.items[hit->tag].state != PROP_AWAKE)
            continue;
        AwakeProp *awake = &sim->awake.items[sim->props.items[hit->tag].awake_slot];
        awake->still_ticks = 0;
        awake->touched_tick = sim->tick;
    }
    wake_piles(sim, first_slot);
}

static bool has_moved(const Kind *kind, Pose from, Pose to) {
    return glms_vec3_distance(from.position, to.position) > MOVED_SHARE * kind->radius_m ||
           fabsf(glms_quat_dot(from.rotation, to.rotation)) < TURNED_COSINE;
}

// A prop can be thrown through a thin shelf, or squeezed through it by a ball. One that is hollow
// in the middle may rightly have scenery there, so it is only guarded while it is fast.
static void guard(Sim *sim, int index, float moved_m) {
    const Prop *prop = &sim->props.items[index];
    float radius_m = GUARDED_SHARE * sim->kinds[prop->placement.kind].core_m;
    if (radius_m == 0)
        radius_m = glms_vec3_min(bounds_size(sim_kind_of(sim, index)->bounds)) / 4;
    if (sim->kinds[prop->placement.kind].core_m > 0 || moved_m > radius_m)
        solids_guard(sim->physics, prop->body, prop->pose.position, radius_m,
                     (Filter){.layers = PHYSICS_SOLID});
}

// Undoing overlaps feeds a rolling prop a little energy, enough to keep a can going for ever.
static void drag_spin(Sim *sim, int index) {
    BodyId body = sim->props.items[index].body;
    Velocity velocity = physics_body_velocity(sim->physics, body);
    float lost = sim->tuning.prop_rolling_drag * props_gravity(sim, index) /
                 sim_kind_of(sim, index)->radius_m * SIM_TICK_S;
    velocity.angular = glms_vec3_sub(velocity.angular, v3_at_most(velocity.angular, lost));
    physics_body_set_velocity(sim->physics, body, velocity);
}

// A tick of full gravity is a long way for a tiny prop, and a stack of them would sink into itself
// and fall. So one that rests in a stack weighs only what its size allows, and gains the rest with
// speed.
static void lighten(Sim *sim, const AwakeProp *awake) {
    BodyId body = sim->props.items[awake->prop].body;
    Velocity velocity = physics_body_velocity(sim->physics, body);
    float speed = glms_vec3_norm(glms_vec3_sub(velocity.linear, awake->carried));
    float size_m = glms_vec3_min(bounds_size(sim_kind_of(sim, awake->prop)->bounds));
    float felt =
        RESTING_GRAVITY * size_m + GRAVITY_BY_SPEED * fmaxf(speed - RESTING_SPEED * size_m, 0);
    velocity.linear.y += fmaxf(props_gravity(sim, awake->prop) - felt, 0) * SIM_TICK_S;
    physics_body_set_velocity(sim->physics, body, velocity);
}

void props_prepare(Sim *sim) {
    LIST_EACH (awake, sim->awake) {
        int under = props_hinge(sim, awake->prop) ? NO_PROP : props_under(sim, awake->prop);
        awake->carried = cargo_carried(sim, under);
        awake->anchor.position = v3_along(awake->anchor.position, awake->carried, SIM_TICK_S);
        if (under != NO_PROP && sim->props.items[under].state == PROP_AWAKE)
            awake->stacked_tick =
                sim->awake.items[sim->props.items[under].awake_slot].stacked_tick = sim->tick;
    }
    int stacked = 0;
    LIST_EACH (awake, sim->awake) {
        stacked += awake->stacked_tick == sim->tick && !sim->props.items[awake->prop].heaped;
        if (awake->stacked_tick == sim->tick && awake->touched_tick != sim->tick &&
            !props_hinge(sim, awake->prop))
            lighten(sim, awake);
    }
    physics_expect_stacks(sim->physics, stacked >= TALL_STACK);
}

static void follow(Sim *sim, int slot) {
    AwakeProp *awake = &sim->awake.items[slot];
    int index = awake->prop;
    Prop *prop = &sim->props.items[index];
    const Kind *kind = sim_kind_of(sim, index);
    awake->previous = prop->pose;
    vec3s moved =
        glms_vec3_sub(physics_body_pose(sim->physics, prop->body).position, prop->pose.position);
    if (!props_hinge(sim, index)) {
        guard(sim, index, glms_vec3_norm(moved));
        drag_spin(sim, index);
    }
    prop->pose = physics_body_pose(sim->physics, prop->body);

    // One from a heap is eased out of its overlaps with no speed, and that is not moving.
    float speed = glms_vec3_norm(physics_body_velocity(sim->physics, prop->body).linear);
    if (!has_moved(kind, awake->anchor, prop->pose) ||
        (prop->heaped && speed < HEAPED_SPEED_R * kind->radius_m)) {
        awake->still_ticks++;
        return;
    }

    Pose ahead = pose_of(v3_along(prop->pose.position, moved, 2), prop->pose.rotation);
    Bounds swept =
        bounds_merged(bounds_posed(kind->bounds, awake->anchor), bounds_posed(kind->bounds, ahead));
    awake->anchor = prop->pose;
    awake->still_ticks = 0;
    prop->disturbed = true;
    // In a crowd, a prop goes through its small neighbours, so that wake-ups cannot cascade.
    set_dynamics(
        sim, index,
        wake_around(sim, swept, is_crowded(sim) ? kind->volume_m3 * SMALL_NEIGHBOUR : 0, true));
}

void props_sleep(Sim *sim, int index) {
    Prop *prop = &sim->props.items[index];
    leave_awake_list(sim, prop);
    prop->state = PROP_DORMANT;
    physics_body_sleep(sim->physics, prop->body);
    cargo_board(sim, index);
}

bool props_is_lost(const Sim *sim, int index) {
    return sim->props.items[index].pose.position.y <
           sim->lowest_y - 4 * sim_kind_of(sim, index)->radius_m - 1;
}

// Trembling props can keep each other awake for ever. All that have got nowhere since the last
// look, and that no ball has touched, are put to sleep together.
static bool only_trembles(const Sim *sim, AwakeProp *awake) {
    if (sim->tick % TREMBLING_TICKS != 0)
        return false;
    vec3s was = awake->checked_at,
          is = awake->checked_at = sim->props.items[awake->prop].pose.position;
    return glms_vec3_distance(was, is) < TREMBLING_R * sim_kind_of(sim, awake->prop)->radius_m &&
           !props_hinge(sim, awake->prop) && awake->touched_tick < sim->tick - TREMBLING_TICKS &&
           glms_vec3_norm(
               physics_body_velocity(sim->physics, sim->props.items[awake->prop].body).linear) <
               TREMBLING_R * sim_kind_of(sim, awake->prop)->radius_m;
}

void props_follow_physics(Sim *sim) {
    collapse_drop_the_waiting(sim);
    int count = sim->awake.count;
    for (int slot = 0; slot < count; slot++)
        follow(sim, slot);
    wake_piles(sim, count);

    for (int slot = sim->awake.count - 1; slot >= 0; slot--) {
        int index = sim->awake.items[slot].prop;
        if (props_is_lost(sim, index))
            props_put_back(sim, index);
        else if (sim->awake.items[slot].still_ticks >= tuning_ticks(sim->tuning.prop_sleep_s) ||
                 only_trembles(sim, &sim->awake.items[slot]))
            props_sleep(sim, index);
    }
    debris_step(sim);
    props_wake_unsupported(sim);
    collapse_keep_to_budget(sim);
}

void props_take(Sim *sim, int index) {
    if (sim->props.items[index].state != PROP_DEBRIS)
        props_note_vacated(sim, bounds_of(sim, index));
    props_take_quietly(sim, index);
}

void props_take_quietly(Sim *sim, int index) {
    Prop *prop = &sim->props.items[index];
    if (prop->state == PROP_DEBRIS)
        debris_remove(sim, index);
    leave_awake_list(sim, prop);
    physics_body_destroy(sim->physics, prop->body);
    scenery_set_taken(sim, prop->placement.assembly, true);
    prop->state = PROP_STUCK;
    props_note_moved(sim, index);
    prop->unhinged = true;
    rovers_go_limp(sim, index);
}

void props_note_vacated(Sim *sim, Bounds bounds) {
    if (bounds.min.x <= bounds.max.x)
        LIST_PUSH(sim->vacated, bounds);
}

void props_wake_unsupported(Sim *sim) {
    int first_slot = sim->awake.count;
    // What is vacated meanwhile waits for the next call, so a collapse climbs a pile a layer at a
    // time.
    int count = sim->vacated.count;
    if (count == 0)
        return;
    for (int i = 0; i < count; i++)
        wake_around(sim, sim->vacated.items[i], INFINITY, false);
    sim->vacated.count -= count;
    memmove(sim->vacated.items, sim->vacated.items + count,
            (size_t)sim->vacated.count * sizeof(Bounds));
    wake_piles(sim, first_slot);
}

void props_release(Sim *sim, int index, Pose pose, Velocity velocity) {
    Prop *prop = &sim->props.items[index];
    create_body(sim, index, pose, false);
    prop->heaped = false;
    prop->sticky_from = sim->tick + tuning_ticks(sim->tuning.drop_wait_s);
    prop->disturbed = true;
    props_wake(sim, index);
    physics_body_set_velocity(sim->physics, prop->body, velocity);
}

void props_put_back(Sim *sim, int index) {
    Prop *prop = &sim->props.items[index];
    if (prop->state != PROP_STUCK)
        props_take(sim, index);
    scenery_set_taken(sim, prop->placement.assembly, false);
    create_body(sim, index, prop->placement.pose, prop->placement.fixed);
    prop->unhinged = prop->heaped = false;
    rovers_enlist(sim, index);
    // What it stood on may be gone. One that falls out of the world from its own place stays there.
    bool has_footing = physics_cast(sim->physics, prop->pose.position,
                                    v3(prop->pose.position.x, sim->lowest_y, prop->pose.position.z),
                                    0, (Filter){.layers = PHYSICS_SOLID}, &(Hit){0});
    if (!cargo_board_again(sim, index) && !prop->placement.fixed && has_footing)
        props_wake(sim, index);
}

void props_begin(Sim *sim) {
    cargo_board_placed(sim);
    LIST_EACH (piece, sim->level->scenery) {
        const Kind *kind = &sim->level->kinds.items[piece->kind];
        if (!kind->solid || !surface_is_conveyor(kind->surface))
            continue;
        props_list_near(sim, bounds_posed(kind->bounds, piece->pose));
        LIST_EACH (prop, sim->nearby)
            props_wake(sim, *prop);
    }
}

void props_note_moved(Sim *sim, int index) {
    if (!sim->props.items[index].has_moved)
        LIST_PUSH(sim->moved, index);
    sim->props.items[index].has_moved = true;
}
