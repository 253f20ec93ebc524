#include "sim/crash.h"

#include "sim/ball.h"
#include "sim/props.h"
#include "sim/sim.h"
#include "sim/sticking.h"
#include "sim/surroundings.h"

static const int BUMP_TICKS = SIM_TICK_HZ * 2 / 5;
static const float THROW_D = 1.3f; // how far a dropped prop flies, roughly

// Where the prop can come off without being inside anything: its seat, or else within the core.
static bool find_exit(Sim *sim, const Ball *ball, int prop, Pose *exit) {
    ShapeId shape = sim->kinds[sim->props.items[prop].home.kind].shape;
    *exit = sim_prop_pose(sim, prop, 1);
    vec3s seat = glms_vec3_sub(exit->position, ball->pose.position);
    const vec3s offsets[] = {seat, v3(seat.x / 2, fabsf(seat.y) / 2, seat.z / 2),
                             v3(0, ball->radius_m / 2, 0), V3_ZERO};
    for (int i = 0; i < COUNT_OF(offsets); i++) {
        exit->position = glms_vec3_add(ball->pose.position, offsets[i]);
        Hit wall;
        if (!physics_cast(sim->physics, ball->pose.position, exit->position, 0,
                          (Filter){.layers = PHYSICS_SOLID}, &wall) &&
            physics_clearance(sim->physics, shape, *exit, 0,
                              (Filter){.layers = PHYSICS_SOLID | PHYSICS_LOOSE}) >= 0)
            return true;
    }
    return false;
}

// Back the way the ball came, where there is sure to be room to pick it up again.
static Velocity throw_velocity(Sim *sim, const Ball *ball, int prop, vec3s wall_normal) {
    float speed = sqrtf(props_gravity(sim, prop) * THROW_D * (float)ball->diameter_m / 2);
    vec3s away =
        heading_forward(heading_of(wall_normal) + random_between(&sim->random, -0.8f, 0.8f));
    return (Velocity){
        glms_vec3_scale(glms_vec3_add(away, V3_UP), speed),
        glms_vec3_scale(glms_vec3_cross(V3_UP, away), random_between(&sim->random, 2, 6))};
}

void crash_knock_off(Sim *sim, Ball *ball, vec3s away, int most_props, float most_share) {
    double least_m3 = ball->volume_m3 * (1 - most_share);
    for (int count = 0; count < most_props && ball->newest_prop != NO_PROP; count++) {
        int prop = ball->newest_prop;
        Pose exit;
        if (ball->volume_m3 - sim->rules.growth * sim_kind_of(sim, prop)->volume_m3 < least_m3 ||
            !find_exit(sim, ball, prop, &exit))
            return;
        sticking_remove_newest(sim, ball);
        props_release(sim, prop, exit, throw_velocity(sim, ball, prop, away));
        sim_emit(sim, EVENT_DROP, ball, prop);
    }
}

static bool is_unyielding(const Sim *sim, const Ball *ball, const Hit *hit) {
    return (hit->layer & PHYSICS_SOLID) ||
           (hit->layer == PHYSICS_LOOSE && sim_kind_of(sim, hit->tag)->volume_m3 > ball->volume_m3);
}

void crash_check(Sim *sim, Ball *ball) {
    const Tuning *tuning = &sim->tuning;
    if (ball->drive.bump_ticks > 0) {
        ball->drive.bump_ticks--;
        return;
    }
    const Hit *hit = NULL;
    vec3s motion = glms_vec3_divs(v3_flat(ball->velocity), ball_top_speed(sim, ball));
    float hardest = tuning->bump_speed;
    for (int i = 0; i < ball->surroundings.obstacle_count; i++) {
        const Hit *obstacle = &ball->surroundings.obstacles[i];
        float speed = -glms_vec3_dot(motion, obstacle->normal);
        if (speed > hardest && surroundings_touches(sim, ball, obstacle)) {
            hit = obstacle;
            hardest = speed;
        }
    }
    float step_m = hit ? surroundings_step_height(sim, ball, hit) : 0;
    if (!hit || ((hit->layer & PHYSICS_SOLID) && step_m <= tuning->step_d * 2 * ball->radius_m))
        return;

    ball->drive.bump_ticks = BUMP_TICKS;
    sim_emit(sim, EVENT_BUMP, ball,
             hit->layer & (PHYSICS_FIXED | PHYSICS_LOOSE) ? hit->tag : NO_PROP);
    sim->events.items[sim->events.count - 1].strength = hardest;
    bool head_on = hardest >= glms_vec3_norm(motion) * cosf(glm_rad(tuning->crash_angle_deg));
    // What the ball can climb is a way up, and taking it must cost nothing.
    if (head_on && hardest >= tuning->crash_speed && !isfinite(step_m) &&
        is_unyielding(sim, ball, hit))
        crash_knock_off(sim, ball, hit->normal, (int)tuning->crash_props, tuning->crash_volume);
}
