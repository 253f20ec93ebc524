#include "sim/rovers.h"

#include "level/json/movement.h"
#include "sim/ball.h"
#include "sim/cargo.h"
#include "sim/props.h"
#include "sim/strolls.h"
#include "sim/surfaces.h"

enum { ROUND_TICKS = SIM_TICK_HZ / 4, TURN_TICKS = SIM_TICK_HZ / 4 };

static const float SUDDEN_TURN_COSINE = 0.999f; // of half the turn in one tick
static const struct {
    float sight_d, sight_radii, unnoticed_d; // of the ball, and of the rover
    float bump_speed, bump_rise, bump_rest_s;
} TUNING = {.sight_d = 5,
            .sight_radii = 30,
            .unnoticed_d = 1.0f / 40,
            .bump_speed = 0.8f,
            .bump_rise = 0.35f,
            .bump_rest_s = 0.6f};

const Rover *rovers_find(const Sim *sim, int prop) {
    int number = sim->props.items[prop].rover;
    const Rover *rover = number ? &sim->rovers.items[number - 1] : NULL;
    return rover && rover->mode != ROVER_LIMP ? rover : NULL;
}

bool rovers_is_platform(const Sim *sim, int prop) {
    const Rover *rover = rovers_find(sim, prop);
    return rover && rover->mode == ROVER_FOLLOWING && rover->habit.platform == PLATFORM_YES;
}

Rover *rovers_of(Sim *sim, int index) {
    Prop *prop = &sim->props.items[index];
    if (!prop->rover) {
        LIST_PUSH(sim->rovers,
                  (Rover){.prop = index, .habit = habit_of(sim->level, &prop->placement)});
        prop->rover = sim->rovers.count;
        props_note_moved(sim, index);
    }
    return &sim->rovers.items[prop->rover - 1];
}

void rovers_go_limp(Sim *sim, int prop) {
    if (!sim->props.items[prop].rover)
        return;
    Rover *rover = rovers_of(sim, prop);
    if (rover->mode == ROVER_FOLLOWING)
        cargo_drop_all(sim, rover);
    rover->mode = ROVER_LIMP;
    physics_body_set_carrying(sim->physics, sim->props.items[prop].body,
                              (Velocity){V3_ZERO, V3_ZERO});
}

void rovers_enlist(Sim *sim, int index) {
    Prop *prop = &sim->props.items[index];
    Habit habit = habit_of(sim->level, &prop->placement);
    if (habit.speed == 0)
        return;
    Rover *rover = rovers_of(sim, index);
    strolls_settle(sim, rover, prop->placement.pose);
    if (habit.path != HABIT_NO_PATH) {
        rover->mode = ROVER_FOLLOWING;
        rover->start_m = habit_start_m(sim->level, &prop->placement, &habit);
        surfaces_apply(sim, prop->body, sim_kind_of(sim, index), prop->pose,
                       habit.platform == PLATFORM_YES);
    }
}

Pose rovers_pose(const Sim *sim, const Rover *rover, double tick) {
    if (rover->mode == ROVER_RIDING)
        return pose_combine(rovers_pose(sim, rovers_find(sim, rover->carrier), tick), rover->seat);
    if (rover->mode == ROVER_FOLLOWING)
        return habit_pose_on(sim->level, &sim->props.items[rover->prop].placement, &rover->habit,
                             circuit_progress_m(&sim->level->circuits.items[rover->habit.path],
                                                rover->start_m, rover->habit.speed,
                                                fmax(tick, 0) / SIM_TICK_HZ));
    const Stroll *stroll = &rover->stroll;
    float gone = (float)(tick - stroll->began);
    float turn_rad = remainderf(stroll->heading_rad - stroll->from_heading_rad, 2 * GLM_PIf);
    return pose_of(glms_vec3_lerpc(stroll->from, stroll->to,
                                   gone / fmaxf((float)(stroll->ends - stroll->began), 1)),
                   heading_rotation(stroll->from_heading_rad +
                                    turn_rad * glm_smoothstep(0, TURN_TICKS, gone)));
}

bool rovers_pass_by(const Sim *sim, vec3s foot, float radius_m) {
    LIST_EACH (circuit, sim->level->circuits) {
        float clear_m = circuit->half_width_m + radius_m;
        Bounds near = bounds_grown(circuit->bounds, clear_m);
        if (circuit->half_width_m > 0 && glms_aabb_point((vec3s[]){near.min, near.max}, foot) &&
            circuit_passes_within(circuit, foot, clear_m))
            return true;
    }
    return false;
}

Velocity rovers_velocity(const Sim *sim, const Rover *rover) {
    Pose from = rovers_pose(sim, rover, sim->tick - 1), to = rovers_pose(sim, rover, sim->tick);
    versors turn = glms_quat_mul(to.rotation, glms_quat_conjugate(from.rotation));
    // Turning round at the end of its way takes no time, and would fling whatever it touches.
    float spin = fabsf(turn.w) > SUDDEN_TURN_COSINE ? copysignf(2 * SIM_TICK_HZ, turn.w) : 0;
    return (Velocity){glms_vec3_scale(glms_vec3_sub(to.position, from.position), SIM_TICK_HZ),
                      glms_vec3_scale(v3(turn.x, turn.y, turn.z), spin)};
}

void rovers_carry_body(Sim *sim, const Rover *rover, Pose pose) {
    Prop *prop = &sim->props.items[rover->prop];
    physics_body_set_carrying(sim->physics, prop->body, rovers_velocity(sim, rover));
    if (glms_vec3_eqv(pose.position, prop->pose.position))
        return;
    prop->pose = pose;
    physics_body_place(sim->physics, prop->body, pose);
}

// NULL where there is none.
static Ball *nearest_ball(Sim *sim, vec3s point, float radius_m, float *gap_m) {
    Ball *nearest = NULL;
    *gap_m = INFINITY;
    for (Ball *ball = sim->balls; ball < sim->balls + SIM_MAX_BALLS; ball++) {
        float its_gap_m =
            glms_vec3_distance(point, ball->pose.position) - ball->radius_m - radius_m;
        if (ball->present && its_gap_m < *gap_m) {
            nearest = ball;
            *gap_m = its_gap_m;
        }
    }
    return nearest;
}

void rovers_keep_close(Sim *sim, Rover *rover) {
    if (!rover->is_close)
        LIST_PUSH(sim->close_rovers, (int)(rover - sim->rovers.items));
    rover->is_close = true;
}

static void look_at(Sim *sim, Rover *rover) {
    const Prop *prop = &sim->props.items[rover->prop];
    const Kind *kind = sim_kind_of(sim, rover->prop);
    if (rover->mode == ROVER_LIMP) {
        if (prop->state == PROP_DORMANT && kind->creature.speed > 0)
            strolls_get_up(sim, rover);
        return;
    }
    Pose pose = rovers_pose(sim, rover, sim->tick);
    float gap_m, body_gap_m;
    const Ball *ball = nearest_ball(sim, pose.position, kind->radius_m, &gap_m);
    nearest_ball(sim, prop->pose.position, kind->radius_m, &body_gap_m);
    float diameter_m = ball ? (float)ball->diameter_m : 0;
    if (!ball || fminf(gap_m, body_gap_m) >
                     TUNING.sight_d * diameter_m + TUNING.sight_radii * kind->radius_m)
        return;
    rovers_carry_body(sim, rover, pose);
    if (kind->radius_m < TUNING.unnoticed_d * diameter_m)
        return;
    if (rovers_is_platform(sim, rover->prop))
        cargo_clear_way(sim, rover, ROUND_TICKS);
    if (rover->mode != ROVER_RIDING)
        strolls_decide(sim, rover, ball, gap_m);
    const Rover *mover = rover->mode == ROVER_RIDING ? rovers_find(sim, rover->carrier) : rover;
    float closing =
        sim->tuning.dash_speed * ball_top_speed(sim, ball) + STROLLS_RUN * mover->habit.speed;
    if (gap_m < closing * ROUND_TICKS * SIM_TICK_S)
        rovers_keep_close(sim, rover);
}

// Left to Bullet, it would push the ball along like a wall, with no bounce.
static void bump(Sim *sim, Ball *ball, int prop, vec3s motion) {
    const Surroundings *around = &ball->surroundings;
    for (const Hit *hit = around->obstacles; hit < around->obstacles + around->obstacle_count;
         hit++) {
        if (hit->layer != PHYSICS_LOOSE || hit->tag != prop || ball->drive.bump_ticks > 0 ||
            hit->distance_m > sim->tuning.lump_reach_r * ball->radius_m ||
            glms_vec3_dot(motion, hit->normal) <= 0)
            continue;
        // Aside as well, or a train would kick it down the whole line.
        vec3s across = glms_vec3_normalize(glms_vec3_cross(motion, V3_UP));
        float side = glms_vec3_dot(
            across, glms_vec3_sub(ball->pose.position, sim->props.items[prop].pose.position));
        vec3s away =
            glms_vec3_normalize(v3_along(v3_flat(hit->normal), across, copysignf(1, side)));
        Velocity velocity = physics_body_velocity(sim->physics, ball->body);
        velocity.linear =
            glms_vec3_scale(v3_along(away, V3_UP, TUNING.bump_rise),
                            TUNING.bump_speed * ball_top_speed(sim, ball) + glms_vec3_norm(motion));
        physics_body_set_velocity(sim->physics, ball->body, velocity);
        ball->drive.bump_ticks = tuning_ticks(TUNING.bump_rest_s);
        sim_emit(sim, EVENT_BUMP, ball, prop);
        sim->events.items[sim->events.count - 1].strength = TUNING.bump_speed;
        strolls_halt(sim, &sim->rovers.items[sim->props.items[prop].rover - 1], ball);
    }
}

static void move_close(Sim *sim, Rover *rover) {
    vec3s from = sim->props.items[rover->prop].pose.position;
    Pose pose = rovers_pose(sim, rover, sim->tick);
    rovers_carry_body(sim, rover, pose);

    if (rovers_is_platform(sim, rover->prop))
        cargo_clear_way(sim, rover, 1);
    if (rover->mode == ROVER_RIDING || rovers_is_platform(sim, rover->prop))
        return;
    vec3s motion = v3_flat(glms_vec3_scale(glms_vec3_sub(pose.position, from), SIM_TICK_HZ));
    for (Ball *ball = sim->balls; ball < sim->balls + SIM_MAX_BALLS; ball++) {
        if (ball->present)
            bump(sim, ball, rover->prop, motion);
    }
}

void rovers_step(Sim *sim) {
    int turn = sim->tick % ROUND_TICKS, kept = 0;
    // By number, since moving one can add others to the list.
    for (int i = 0; i < sim->close_rovers.count; i++) {
        int index = sim->close_rovers.items[i];
        Rover *rover = &sim->rovers.items[index];
        if (rover->mode != ROVER_LIMP)
            move_close(sim, rover);
        rover->is_close = rover->mode != ROVER_LIMP && index % ROUND_TICKS != turn;
        if (rover->is_close)
            sim->close_rovers.items[kept++] = index;
    }
    sim->close_rovers.count = kept;
    for (int index = turn; index < sim->rovers.count; index += ROUND_TICKS)
        look_at(sim, &sim->rovers.items[index]);
}
