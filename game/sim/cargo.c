#include "sim/cargo.h"

#include "sim/props.h"
#include "sim/rovers.h"

// What would carry something that rests on this prop, or NO_PROP.
static int carrier_of(const Sim *sim, int prop) {
    const Rover *rover = prop == NO_PROP ? NULL : rovers_find(sim, prop);
    if (rover && rover->mode == ROVER_RIDING)
        return rover->carrier;
    return rover && rover->mode == ROVER_FOLLOWING ? prop : NO_PROP;
}

static void seat(Sim *sim, int prop, int carrier, Pose carrier_pose) {
    Rover *rider = rovers_of(sim, prop);
    rider->mode = ROVER_RIDING;
    rider->carrier = carrier;
    rider->seat = pose_combine(pose_inverse(carrier_pose), sim->props.items[prop].pose);
    rovers_of(sim, carrier)->rider_count++;
}

static bool may_ride(const Sim *sim, int prop) {
    const Rover *rover = rovers_find(sim, prop);
    return (!rover || rover->mode == ROVER_WANDERING) && !props_hinge(sim, prop);
}

// It goes up each stack, since riders join the list that it is working through.
void cargo_board_placed(Sim *sim) {
    LIST(int) supports = {0};
    LIST_EACH (rover, sim->rovers) {
        if (carrier_of(sim, rover->prop) != NO_PROP)
            LIST_PUSH(supports, rover->prop);
        if (rovers_is_platform(sim, rover->prop))
            rovers_keep_close(sim, rover);
    }
    for (int i = 0; i < supports.count; i++) {
        int carrier = carrier_of(sim, supports.items[i]);
        props_list_near(
            sim, physics_body_bounds(sim->physics, sim->props.items[supports.items[i]].body));
        LIST_EACH (prop, sim->nearby) {
            if (!may_ride(sim, *prop) || carrier_of(sim, props_under(sim, *prop)) != carrier)
                continue;
            seat(sim, *prop, carrier, sim->props.items[carrier].pose);
            rovers_of(sim, *prop)->first_carrier = 1 + carrier;
            LIST_PUSH(supports, *prop);
        }
    }
    LIST_FREE(supports);
}

bool cargo_board_again(Sim *sim, int prop) {
    int carrier = sim->props.items[prop].rover ? rovers_of(sim, prop)->first_carrier - 1 : NO_PROP;
    if (carrier == NO_PROP || carrier_of(sim, carrier) != carrier)
        return false;
    seat(sim, prop, carrier, sim->props.items[carrier].placement.pose);
    const Rover *rider = rovers_find(sim, prop);
    rovers_carry_body(sim, rider, rovers_pose(sim, rider, sim->tick));
    return true;
}

void cargo_board(Sim *sim, int prop) {
    int carrier = sim->level->circuits.count > 0 && may_ride(sim, prop)
                      ? carrier_of(sim, props_under(sim, prop))
                      : NO_PROP;
    if (carrier != NO_PROP)
        seat(sim, prop, carrier, rovers_pose(sim, rovers_find(sim, carrier), sim->tick));
}

vec3s cargo_carried(Sim *sim, int under) {
    if (under != NO_PROP && sim->props.items[under].state == PROP_AWAKE)
        return sim->awake.items[sim->props.items[under].awake_slot].carried;
    if (under == NO_PROP || !rovers_find(sim, under))
        return V3_ZERO;
    rovers_keep_close(sim, rovers_of(sim, under));
    // On a wanderer it counts as moving, and so stays awake until that stands still.
    return carrier_of(sim, under) == NO_PROP ? V3_ZERO
                                             : rovers_velocity(sim, rovers_find(sim, under)).linear;
}

Velocity cargo_alight(Sim *sim, int prop) {
    Rover *rider = rovers_of(sim, prop);
    Velocity velocity = rovers_velocity(sim, rider);
    rovers_carry_body(sim, rider, rovers_pose(sim, rider, sim->tick));
    Rover *carrier = rovers_of(sim, rider->carrier);
    rovers_carry_body(sim, carrier, rovers_pose(sim, carrier, sim->tick));
    rovers_keep_close(sim, carrier);
    rider->mode = ROVER_LIMP;
    return velocity;
}

void cargo_drop_all(Sim *sim, const Rover *carrier) {
    for (int i = 0; i < sim->rovers.count && carrier->rider_count > 0; i++) {
        const Rover *rider = &sim->rovers.items[i];
        if (rider->mode == ROVER_RIDING && rider->carrier == carrier->prop)
            props_wake(sim, rider->prop);
    }
}

void cargo_clear_way(Sim *sim, Rover *platform, int ticks) {
    Bounds own = sim_kind_of(sim, platform->prop)->bounds;
    Pose now = sim->props.items[platform->prop].pose,
         then = rovers_pose(sim, platform, sim->tick + ticks);
    if (glms_vec3_eqv(now.position, then.position))
        return;
    props_list_near(sim, bounds_merged(bounds_posed(own, now), bounds_posed(own, then)));
    LIST_EACH (prop, sim->nearby) {
        if (rovers_find(sim, *prop))
            continue;
        props_wake(sim, *prop);
        rovers_keep_close(sim, platform);
    }
}
