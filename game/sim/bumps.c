#include "sim/bumps.h"

#include "sim/ball.h"
#include "sim/drive.h"
#include "sim/elements.h"
#include "sim/props.h"
#include "sim/rescue.h"
#include "sim/rovers.h"
#include "sim/sim.h"
#include "sim/sticking.h"
#include "sim/surfaces.h"
#include "sim/surroundings.h"

static const int BUMP_TICKS = SIM_TICK_HZ * 2 / 5;
static const float SOFT_BOUNCE = 0.3f; // from which a wall knocks nothing off
static const float THROW_D = 1.3f;     // how far a dropped prop flies, roughly

// Where the prop can come off without being inside anything: its seat, or else within the core.
static bool find_exit(Sim *sim, const Ball *ball, int prop, Pose *exit) {
    ShapeId shape = sim->kinds[sim->props.items[prop].placement.kind].shape;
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
    const SurfaceTraits *surface = surfaces_traits(sim, hit);
    if (surface->bumper > 0 || surface->bounce >= SOFT_BOUNCE)
        return false;
    return (hit->layer & PHYSICS_SOLID) ||
           (hit->layer == PHYSICS_LOOSE &&
            sim_kind_of(sim, hit->tag)->volume_m3 > ball->volume_m3 && !props_hinge(sim, hit->tag));
}

void crash_check(Sim *sim, Ball *ball) {
    const Tuning *tuning = &sim->tuning;
    if (ball->drive.bump_ticks > 0) {
        ball->drive.bump_ticks--;
        return;
    }
    const Hit *hit = NULL;
    vec3s motion = glms_vec3_divs(v3_flat(glms_vec3_sub(ball->velocity, ball->drive.carried)),
                                  ball_top_speed(sim, ball));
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
    bool is_firm = hit && ((hit->layer & PHYSICS_SOLID) ||
                           (hit->layer == PHYSICS_LOOSE && rovers_is_platform(sim, hit->tag)));
    if (!hit || (is_firm && step_m <= tuning->step_d * 2 * ball->radius_m))
        return;

    ball->drive.bump_ticks = BUMP_TICKS;
    sim_emit(sim, EVENT_BUMP, ball,
             hit->layer & (PHYSICS_FIXED | PHYSICS_LOOSE) ? hit->tag : NO_PROP);
    sim->events.items[sim->events.count - 1].strength = hardest;
    sim->events.items[sim->events.count - 1].gate = 1 + elements_gate_of(sim, hit);
    bool head_on = hardest >= glms_vec3_norm(motion) * cosf(glm_rad(tuning->crash_angle_deg));
    // What the ball can climb is a way up, and taking it must cost nothing.
    if (head_on && hardest >= tuning->crash_speed && !isfinite(step_m) &&
        is_unyielding(sim, ball, hit))
        crash_knock_off(sim, ball, hit->normal, (int)tuning->crash_props, tuning->crash_volume);
}

enum { BEARINGS = 8 };

static const float TOUCHING = 1.15f; // of the sum of their radii, which leaves room for lumps
static const float TACKLE_SPEED = 0.7f, SAFE_AFTER_TACKLE_S = 1, SAFE_AFTER_CATCH_S = 5;
static const float SHAKE_S = 0.4f, CLIMB_ON_S = 0.08f, WRIGGLE_RAD_S = 18;

static int number_of(const Sim *sim, const Ball *ball) {
    return (int)(ball - sim->balls);
}

static void catch (Sim *sim, const Ball *captor, Ball *ball) {
    ball_disembody(sim, ball);
    ball->rivalry = (Rivalry){ball->pose.position, 1 + number_of(sim, captor),
                              sim->tick + tuning_ticks(sim->tuning.caught_s), 0};
    ball->surroundings = (Surroundings){0};
    ball->drive = (Drive){0};
    sim_emit_about(sim, EVENT_CAUGHT, ball, number_of(sim, captor));
}

static void clash(Sim *sim, Ball *attacker, Ball *ball) {
    vec3s apart = glms_vec3_sub(ball->pose.position, attacker->pose.position);
    if (sim->tick < ball->rivalry.safe_until ||
        glms_vec3_norm(apart) > TOUCHING * (attacker->radius_m + ball->radius_m))
        return;
    vec3s away = glms_vec3_normalize(apart);
    if (attacker->diameter_m >= sim->tuning.catch_size * ball->diameter_m) {
        catch (sim, attacker, ball);
    } else if (drive_is_dashing(sim, &attacker->drive) &&
               glms_vec3_dot(attacker->velocity, away) >
                   TACKLE_SPEED * ball_top_speed(sim, attacker)) {
        crash_knock_off(sim, ball, away, (int)sim->tuning.tackle_props, sim->tuning.tackle_volume);
        ball->rivalry.safe_until = sim->tick + tuning_ticks(SAFE_AFTER_TACKLE_S);
        sim_emit_about(sim, EVENT_TACKLED, ball, number_of(sim, attacker));
    }
}

static bool is_free(const Ball *ball) {
    return ball->present && !ball->rivalry.captor;
}

void rivals_clash(Sim *sim) {
    for (int i = 0; sim->party == PARTY_VERSUS && i < SIM_MAX_BALLS * SIM_MAX_BALLS; i++) {
        Ball *attacker = &sim->balls[i / SIM_MAX_BALLS], *ball = &sim->balls[i % SIM_MAX_BALLS];
        if (attacker != ball && is_free(attacker) && is_free(ball))
            clash(sim, attacker, ball);
    }
}

// Behind its captor if it can be, and otherwise back where it was caught.
static void set_free(Sim *sim, Ball *ball, const Ball *captor) {
    ball_embody(sim, ball);
    bool placed = false;
    for (int i = 0; i < BEARINGS && !placed && captor->present; i++) {
        vec3s from = captor->pose.position;
        vec3s way =
            heading_forward(captor->camera.heading_rad + GLM_PIf * (0.75f + 2.0f * i / BEARINGS));
        vec3s beside = v3_along(from, way, 1.5f * (captor->radius_m + ball->radius_m));
        placed = !physics_cast(sim->physics, from, beside, 0, (Filter){.layers = PHYSICS_SOLID},
                               &(Hit){0}) &&
                 rescue_set_down(sim, ball, beside);
    }
    if (!placed)
        ball_place(sim, ball, ball->rivalry.caught_at);
    ball->rivalry = (Rivalry){.safe_until = sim->tick + tuning_ticks(SAFE_AFTER_CATCH_S)};
    sim_emit_about(sim, EVENT_FREED, ball, number_of(sim, captor));
}

void rivals_carry(Sim *sim, Ball *ball, Input input) {
    const Ball *captor = &sim->balls[ball->rivalry.captor - 1];
    ball->rivalry.free_at -= input.buttons & INPUT_DASH ? tuning_ticks(SHAKE_S) : 0;
    if (sim->tick >= ball->rivalry.free_at || !is_free(captor)) {
        set_free(sim, ball, captor);
        return;
    }
    // It stays on top, or its player's view would be rolled under the floor.
    vec3s seat = v3_along(captor->pose.position, V3_UP, captor->radius_m + 0.8f * ball->radius_m);
    vec3s carried = v3_along(ball->pose.position, captor->velocity, SIM_TICK_S);
    ball->pose.position = glms_vec3_lerp(carried, seat, tuning_ease(CLIMB_ON_S));
    float wriggle_rad = 6 * SIM_TICK_S * sinf(WRIGGLE_RAD_S * SIM_TICK_S * (float)sim->tick);
    ball->pose.rotation = glms_quat_normalize(glms_quat_mul(
        glms_quatv(wriggle_rad, heading_forward(ball->camera.heading_rad)), ball->pose.rotation));
    ball->velocity = captor->velocity;
}
