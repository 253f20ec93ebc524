#include "sim/motion.h"

#include "sim/ball.h"
#include "sim/props.h"
#include "sim/rovers.h"
#include "sim/surroundings.h"

static const float TOUCHING_R = 0.03f;

Velocity motion_of_ball(const Sim *sim, const Ball *ball) {
    return (Velocity){ball->velocity, physics_body_velocity(sim->physics, ball->body).angular};
}

Velocity motion_of_prop(const Sim *sim, int index) {
    const Prop *prop = &sim->props.items[index];
    const Rover *rover = rovers_find(sim, index);
    switch (prop->state) {
    case PROP_STUCK:
        return motion_of_ball(sim, &sim->balls[prop->carrier]);
    case PROP_DEBRIS:
        return sim->debris.items[prop->awake_slot].velocity;
    case PROP_AWAKE:
        return physics_body_velocity(sim->physics, prop->body);
    default:
        return rover ? rovers_velocity(sim, rover) : (Velocity){V3_ZERO, V3_ZERO};
    }
}

bool motion_is_on_ground(const Sim *sim, const Ball *ball) {
    float reach_r = TOUCHING_R + (ball->picked_count > 0 ? sim->tuning.lump_reach_r : 1);
    Hits hits = physics_near(sim->physics, ball->pose.position, reach_r * ball->radius_m,
                             ball_blockers(sim, ball, PHYSICS_SOLID | PHYSICS_LOOSE));
    LIST_EACH (hit, hits) {
        if (surroundings_is_ground(sim, hit->normal))
            return true;
    }
    return ball->drive.vault_radius_m > 0;
}

static Velocity changed(const Sim *sim, Velocity velocity, float mass, const Command *command) {
    Ball starting = {.volume_m3 = sphere_volume(sim->level->ball.diameter_m),
                     .diameter_m = sim->level->ball.diameter_m};
    if (command->type == COMMAND_SET_VELOCITY)
        velocity.linear = command->offset;
    else if (command->type == COMMAND_SET_SPIN)
        velocity.angular = command->offset;
    else
        velocity.linear =
            v3_along(velocity.linear, command->offset, ball_mass(sim, &starting) / mass);
    return velocity;
}

static void command_ball(Sim *sim, Ball *ball, const Command *command) {
    if (!ball->present || ball->rivalry.captor)
        return;
    Velocity velocity = changed(sim, motion_of_ball(sim, ball), ball_mass(sim, ball), command);
    physics_body_set_velocity(sim->physics, ball->body, velocity);
    // Otherwise the drive would take an upward throw for a lump's hop, and flatten it.
    ball->velocity = ball->drive.sent = velocity.linear;
}

static void command_prop(Sim *sim, int index, const Command *command) {
    Prop *prop = &sim->props.items[index];
    if (prop->state == PROP_STUCK || (prop->placement.fixed && !prop->disturbed))
        return;
    Velocity velocity = changed(sim, motion_of_prop(sim, index), props_mass(sim, index), command);
    if (prop->state == PROP_DEBRIS) {
        sim->debris.items[prop->awake_slot].velocity = velocity;
        return;
    }
    if (rovers_find(sim, index))
        rovers_go_limp(sim, index);
    props_wake(sim, index);
    physics_body_set_velocity(sim->physics, prop->body, velocity);
}

void motion_command(Sim *sim, const Command *command) {
    if (command->prop == NO_PROP)
        command_ball(sim, &sim->balls[command->ball], command);
    else
        command_prop(sim, command->prop, command);
}
