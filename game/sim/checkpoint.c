#include "sim/checkpoint.h"

#include "sim/ball.h"
#include "sim/elements.h"
#include "sim/outcome.h"
#include "sim/props.h"
#include "sim/rescue.h"
#include "sim/rovers.h"
#include "sim/solids.h"
#include "sim/sticking.h"

#include <assert.h>

enum { HEAP_SETTLES_TICKS = 3 * SIM_TICK_HZ };

// What moves by itself, or hangs on a hinge, finds its own place again.
static bool has_been_shifted(const Sim *sim, int index) {
    const Prop *prop = &sim->props.items[index];
    return prop->disturbed && !rovers_find(sim, index) && !props_hinge(sim, index) &&
           !glms_vec3_eqv(prop->pose.position, prop->placement.pose.position);
}

static void note_props(Checkpoint *checkpoint, const Sim *sim) {
    LIST_EACH (index, sim->moved) {
        const Prop *prop = &sim->props.items[*index];
        if (prop->state == PROP_STUCK && sim_kind_of(sim, *index)->power)
            LIST_PUSH(checkpoint->taken, *index);
        else if (prop->state != PROP_STUCK && has_been_shifted(sim, *index))
            LIST_PUSH(checkpoint->moved, (MovedProp){*index, prop->pose,
                                                     prop->state != PROP_DORMANT ? MOVED_FALLING
                                                     : prop->heaped              ? MOVED_IN_A_HEAP
                                                                                 : MOVED_AT_REST});
    }
    const Ball *ball = &sim->balls[0];
    LIST_RESERVE(checkpoint->taken, checkpoint->taken.count + ball->picked_count);
    int at = checkpoint->taken.count += ball->picked_count;
    for (int prop = ball->newest_prop; prop != NO_PROP; prop = sim->props.items[prop].stuck_before)
        checkpoint->taken.items[--at] = prop;
    for (int i = 0; i < heap_rider_count(&ball->heap); i++) {
        const Rider *rider = heap_rider(&ball->heap, i);
        LIST_PUSH(checkpoint->riders,
                  (SavedRider){rider->prop, rider->arrival.rotation, rider->direction});
    }
}

Checkpoint checkpoint_take(const Sim *sim) {
    const Ball *ball = &sim->balls[0];
    Checkpoint checkpoint = {.tick = sim->tick,
                             .stopped_ticks = sim->stopped_ticks,
                             .goal_tick = sim->goal_tick,
                             .goal_at_s = sim->goal_at_s,
                             .pose = ball->pose,
                             .diameter_m = ball->diameter_m,
                             .heading_rad = ball->camera.heading_rad,
                             .element = ball->element};
    for (int power = 0; power < POWER_COUNT; power++)
        checkpoint.power_ticks[power] = (int)fmax(ball->power_until[power] - sim->tick, 0);
    const Rescue *rescue = &ball->rescue;
    for (int i = (int)fmax(rescue->open_spot_count - OPEN_SPOTS_KEPT, 0);
         i < rescue->open_spot_count; i++)
        LIST_PUSH(checkpoint.open_spots, rescue->open_spots[i % OPEN_SPOTS_KEPT]);
    for (int i = 0; i < sim->landmarks.count; i++) {
        if (sim->landmarks.items[i].opened)
            LIST_PUSH(checkpoint.opened, i);
    }
    note_props(&checkpoint, sim);
    return checkpoint;
}

static bool is_in_world(const Sim *sim, int prop) {
    return prop != NO_PROP && sim->props.items[prop].state != PROP_STUCK;
}

static void restore_heap(Sim *sim, Ball *ball, const Checkpoint *checkpoint) {
    float radius_m = (float)checkpoint->diameter_m / 2;
    const SavedRider **riders = memory_zeroed((size_t)sim->props.count, sizeof(SavedRider *));
    LIST_EACH (rider, checkpoint->riders) {
        if (rider->prop != NO_PROP)
            riders[rider->prop] = rider;
    }
    LIST_EACH (prop, checkpoint->taken) {
        if (!is_in_world(sim, *prop))
            continue;
        props_take_quietly(sim, *prop);
        if (sim_kind_of(sim, *prop)->power)
            continue;
        sticking_add_sunk(sim, ball, *prop);
        const SavedRider *rider = riders[*prop];
        if (rider)
            heap_add(&ball->heap, *prop, sim_kind_of(sim, *prop), pose_of(V3_ZERO, rider->rotation),
                     rider->direction, radius_m, -SIM_TICK_HZ);
    }
    free((void *)riders);
    ball->heap.spike_count = 0; // they come back worn in
    for (int tick = 0; tick < HEAP_SETTLES_TICKS; tick++)
        heap_update(&ball->heap, radius_m, sim->tuning.lump_reach_r);
}

static void restore_moved(Sim *sim, const MovedProp *moved) {
    if (!is_in_world(sim, moved->prop))
        return;
    props_take_quietly(sim, moved->prop);
    props_embody(sim, moved->prop, moved->pose);
    Prop *prop = &sim->props.items[moved->prop];
    prop->disturbed = true;
    prop->heaped = moved->state == MOVED_IN_A_HEAP;
    if (moved->state == MOVED_FALLING)
        props_note_vacated(sim, physics_body_bounds(sim->physics, prop->body));
}

static void restore_ball(Sim *sim, Ball *ball, const Checkpoint *checkpoint) {
    ball_set_volume(ball, sphere_volume(checkpoint->diameter_m));
    ball->element = checkpoint->element;
    for (int power = 0; power < POWER_COUNT; power++)
        ball->power_until[power] = sim->tick + checkpoint->power_ticks[power];
    LIST_EACH (spot, checkpoint->open_spots)
        ball->rescue.open_spots[ball->rescue.open_spot_count++ % OPEN_SPOTS_KEPT] = *spot;
    physics_body_destroy(sim->physics, ball->body);
    ball->pose = checkpoint->pose;
    ball->camera.heading_rad = checkpoint->heading_rad;
    ball_embody(sim, ball);
    // It may have been saved while it grew, or the level may have changed round it.
    vec3s centre = ball->pose.position;
    bool has_room = solids_push_out(sim->physics, &centre, (float)ball->diameter_m / 2,
                                    ball_blockers(sim, ball, PHYSICS_SOLID));
    ball_place(sim, ball, has_room ? centre : ball->pose.position);
    if (!has_room)
        rescue_lift_out(sim, ball);
}

void checkpoint_restore(Sim *sim, const Checkpoint *checkpoint) {
    assert(sim->tick == 0);
    Ball *ball = &sim->balls[0];
    sim->tick = checkpoint->tick;
    sim->stopped_ticks = checkpoint->stopped_ticks;
    sim->goal_tick = checkpoint->goal_tick;
    sim->goal_at_s = checkpoint->goal_at_s;
    restore_heap(sim, ball, checkpoint);
    LIST_EACH (moved, checkpoint->moved)
        restore_moved(sim, moved);
    LIST_EACH (index, checkpoint->opened) {
        const Landmark *landmark =
            *index < sim->landmarks.count ? &sim->landmarks.items[*index] : NULL;
        if (landmark && !landmark->opened &&
            (landmark->feature.role == FEATURE_BARRIER || landmark->feature.role == FEATURE_GATE))
            elements_open(sim, *index);
    }
    restore_ball(sim, ball, checkpoint);
    sim_climb_ladder(sim, ball);
    sim->events.count = 0;
    physics_tidy(sim->physics);
}

void checkpoint_destroy(Checkpoint *checkpoint) {
    LIST_FREE(checkpoint->open_spots);
    LIST_FREE(checkpoint->taken);
    LIST_FREE(checkpoint->riders);
    LIST_FREE(checkpoint->moved);
    LIST_FREE(checkpoint->opened);
}
