#include "invariants.h"

#include "sim/ball.h"
#include "sim/motion.h"
#include "sim/props.h"
#include "sim/surfaces.h"

// Shares of the ball's radius.
static const float DEEPEST_DENT_R = 0.03f, CAMERA_SLACK_R = 0.01f, IDLE_LIFT_R = 0.3f;
static const float FASTEST_FLING = 3; // times the speed of the ball that threw a prop
static const int COASTING_TICKS = SIM_TICK_HZ / 4;

static bool is_finite(Pose pose) {
    return glms_vec3_isvalid(pose.position) && fabsf(glms_quat_norm(pose.rotation) - 1) < 0.01f;
}

static bool had_event(const Sim *sim, int ball, EventType type) {
    LIST_EACH (event, sim->events) {
        if (event->ball == ball && event->type == type)
            return true;
    }
    return false;
}

static bool stays_out_of_solids(const Sim *sim, const Ball *ball, const BallMemory *memory,
                                Error *breach) {
    Filter solids = ball_blockers(sim, ball, PHYSICS_SOLID);
    Hits inside = physics_near(sim->physics, ball->pose.position,
                               (1 - DEEPEST_DENT_R) * ball->radius_m, solids);
    if (inside.count > 0)
        return error_set(breach, "the ball is %.1f%% of its radius inside scenery",
                         100 * (1 - inside.items[0].distance_m / ball->radius_m));
    return !memory->known ||
           !physics_cast(sim->physics, memory->centre, ball->pose.position, 0, solids, &(Hit){0}) ||
           error_set(breach, "the ball went through scenery");
}

// The radius is the tuning's, not the camera's own word for it.
static bool camera_is_clear(const Sim *sim, const Ball *ball, Error *breach) {
    const Camera *camera = &ball->camera;
    Filter solids = ball_blockers(sim, ball, PHYSICS_SOLID);
    float radius_m =
        camera->bound ? camera->clearance_m : sim->tuning.camera_radius_d * 2 * ball->radius_m;
    if (camera->bound && camera->bound_prop != NO_PROP)
        solids.except = sim->props.items[camera->bound_prop].body;
    Hits inside = physics_near(sim->physics, camera->pose.position,
                               radius_m - CAMERA_SLACK_R * ball->radius_m, solids);
    if (inside.count > 0)
        return error_set(breach, "the camera is %.4f m from scenery, and should keep %.4f m",
                         inside.items[0].distance_m, radius_m);
    solids.wider_than_m = sim->tuning.camera_slender_d * 2 * ball->radius_m;
    return camera->bound ||
           !physics_cast(sim->physics, camera->pose.position, ball->pose.position, 0, solids,
                         &(Hit){0}) ||
           error_set(breach, "the camera is on the far side of scenery from the ball");
}

static bool volume_adds_up(const Sim *sim, const Ball *ball, Error *breach) {
    double volume_m3 = sphere_volume(sim->level->ball.diameter_m);
    int count = 0;
    for (int prop = ball->newest_prop; prop != NO_PROP && count <= sim->props.count;
         prop = sim->props.items[prop].stuck_before) {
        if (sim->props.items[prop].state != PROP_STUCK ||
            &sim->balls[sim->props.items[prop].carrier] != ball)
            return error_set(breach, "prop %d is on the ball and elsewhere too", prop);
        volume_m3 += sim->rules.growth * sim_kind_of(sim, prop)->volume_m3;
        count++;
    }
    return (count == ball->picked_count &&
            fabs(sphere_volume(ball->diameter_m) / volume_m3 - 1) < 1e-9) ||
           error_set(breach, "the ball is %.9g m³ with %d props, and its %d props make %.9g m³",
                     sphere_volume(ball->diameter_m), ball->picked_count, count, volume_m3);
}

// By a conveyor or a bumper.
static bool is_driven(const Sim *sim, const Ball *ball) {
    Hits hits = physics_near(sim->physics, ball->pose.position, 1.5f * ball->radius_m,
                             ball_blockers(sim, ball, PHYSICS_SOLID));
    bool driven = glms_vec3_norm2(ball->drive.carried) > 0;
    LIST_EACH (hit, hits)
        driven |= surfaces_traits(sim, hit)->bumper > 0 ||
                  surface_is_conveyor(*surfaces_traits(sim, hit));
    return driven;
}

// Left alone, a ball may only lose energy; lumps may lift it a little. Growth, other balls and
// moving props can rightly give it more, so the reckoning starts again after those.
static bool gains_no_energy(const Sim *sim, const Ball *ball, BallMemory *memory, Error *breach) {
    double gravity = tuning_gravity(&sim->tuning, (float)ball->diameter_m);
    double energy =
        glms_vec3_norm2(ball->velocity) / 2 + gravity * (ball->pose.position.y - ball->radius_m);
    Filter movers = ball_blockers(sim, ball, PHYSICS_LOOSE | PHYSICS_BALL);
    bool left_alone =
        memory->known && !ball->drive.pushing && !is_driven(sim, ball) &&
        ball->volume_m3 == memory->idle_volume_m3 &&
        physics_near(sim->physics, ball->pose.position, 1.3f * ball->radius_m, movers).count == 0;
    memory->idle_ticks = left_alone ? memory->idle_ticks + 1 : 0;
    memory->idle_volume_m3 = ball->volume_m3;
    if (memory->idle_ticks < COASTING_TICKS)
        memory->idle_energy = energy;
    memory->idle_energy = fmin(memory->idle_energy, energy);
    double gained_r = (energy - memory->idle_energy) / gravity / ball->radius_m;
    return gained_r <= IDLE_LIFT_R ||
           error_set(breach, "an idle ball gained the energy to rise %.2f radii", gained_r);
}

static bool ball_holds(Invariants *invariants, const Sim *sim, int index, Error *breach) {
    const Ball *ball = &sim->balls[index];
    BallMemory *memory = &invariants->balls[index];
    if (!is_finite(ball->pose) || !is_finite(ball->camera.pose) ||
        !glms_vec3_isvalid(ball->velocity) || !isfinite(ball->diameter_m))
        return error_set(breach, "the ball or its camera is not finite");
    memory->known &= !had_event(sim, index, EVENT_RESCUE);
    bool resized = ball->volume_m3 != memory->idle_volume_m3 || sim->tick % SIM_TICK_HZ == 0;
    bool holds = stays_out_of_solids(sim, ball, memory, breach) &&
                 camera_is_clear(sim, ball, breach) &&
                 (!resized || volume_adds_up(sim, ball, breach)) &&
                 gains_no_energy(sim, ball, memory, breach);
    memory->known = true;
    memory->centre = ball->pose.position;
    invariants->highest_y =
        fmaxf(invariants->highest_y, ball->pose.position.y + 2 * ball->radius_m);
    invariants->fastest_ball = fmaxf(
        invariants->fastest_ball, fmaxf(glms_vec3_norm(ball->velocity), ball_top_speed(sim, ball)));
    return holds;
}

// A prop can be flung by a ball and can fall, and has no other source of speed.
static bool prop_holds(const Invariants *invariants, const Sim *sim, int index, Pose previous,
                       vec3s velocity, Error *breach) {
    const Prop *prop = &sim->props.items[index];
    if (!is_finite(prop->pose) || !glms_vec3_isvalid(velocity))
        return error_set(breach, "prop %d is not finite", index);
    float fallen_m = fmaxf(invariants->highest_y - prop->pose.position.y, 0);
    float fastest =
        FASTEST_FLING * invariants->fastest_ball + sqrtf(2 * props_gravity(sim, index) * fallen_m);
    if (glms_vec3_norm(velocity) > fastest)
        return error_set(breach, "prop %d moves at %.2f m/s, and nothing could give it over %.2f",
                         index, glms_vec3_norm(velocity), fastest);
    // One on a hinge may be hung inside its post.
    return sim->kinds[prop->placement.kind].core_m == 0 || props_hinge(sim, index) ||
           !physics_cast(sim->physics, previous.position, prop->pose.position, 0,
                         (Filter){.layers = PHYSICS_SCENERY}, &(Hit){0}) ||
           error_set(breach, "prop %d went into scenery", index);
}

// A command may move a ball anywhere, or give it or a prop any speed.
static void allow_for(Invariants *invariants, const Sim *sim, const Command *command) {
    BallMemory *memory = &invariants->balls[command->ball];
    memory->known &= command->type != COMMAND_LEAVE;
    if (command->type < COMMAND_SET_VELOCITY)
        return;
    memory->idle_ticks = 0;
    if (command->prop == NO_PROP)
        return;
    Velocity given = motion_of_prop(sim, command->prop);
    invariants->fastest_ball =
        fmaxf(invariants->fastest_ball,
              glms_vec3_norm(given.linear) +
                  glms_vec3_norm(given.angular) * sim_kind_of(sim, command->prop)->radius_m);
}

bool invariants_hold(Invariants *invariants, const Sim *sim, const TickInput *input,
                     Error *breach) {
    for (int i = 0; i < sim->props.count && sim->tick == 0; i++)
        invariants->highest_y = fmaxf(invariants->highest_y, sim->props.items[i].pose.position.y);
    for (int i = 0; i < input->command_count; i++)
        allow_for(invariants, sim, &input->commands[i]);

    int carried = 0;
    for (int i = 0; i < SIM_MAX_BALLS; i++) {
        // One that is rolled up has no body, and is carried anywhere.
        bool is_carried = sim->balls[i].rivalry.captor;
        invariants->balls[i].known &= !is_carried;
        if (sim->balls[i].present && !is_carried && !ball_holds(invariants, sim, i, breach))
            return false;
        carried += sim->balls[i].present ? sim->balls[i].picked_count : 0;
    }
    LIST_EACH (awake, sim->awake) {
        if (!prop_holds(
                invariants, sim, awake->prop, awake->previous,
                physics_body_velocity(sim->physics, sim->props.items[awake->prop].body).linear,
                breach))
            return false;
    }
    LIST_EACH (debris, sim->debris) {
        if (!prop_holds(invariants, sim, debris->prop, debris->previous, debris->velocity.linear,
                        breach))
            return false;
    }
    int count = 0; // a power-up is neither
    LIST_EACH (kind, sim->ladder)
        count += sim->level->kinds.items[*kind].power ? 0 : sim->kinds[*kind].prop_count;
    return carried + sim->props_left == count ||
           error_set(breach, "%d props are carried and %d are left, of %d", carried,
                     sim->props_left, count);
}
