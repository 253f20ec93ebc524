#include "sim/vault.h"

#include "sim/ball.h"
#include "sim/surroundings.h"

// Speeds are shares of the top speed.
static const struct {
    float highest_d; // that any prop lifts the ball
    float least_r;   // a lift under this is left to the lumps
    float fastest_lift, fastest_caught, sinking;
    float catching_up_s, giving_way_s;
    float plants_apart_rad;
    float plant_loss;     // of the ball's speed, as the prop meets the ground
    float drawn_inside_r; // of the ground, at most
} TUNING = {.highest_d = 0.8f,
            .least_r = 0.12f,
            .fastest_lift = 0.8f,
            .fastest_caught = 1.5f,
            .sinking = 0.8f,
            .catching_up_s = 0.08f,
            .giving_way_s = 0.5f,
            .plants_apart_rad = 2,
            .plant_loss = 0.25f,
            .drawn_inside_r = 0.12f};

static Pose pose_on_ball(const Sim *sim, const Ball *ball, const Rider *rider, float *scale) {
    return pose_combine(pose_of(V3_ZERO, ball->pose.rotation),
                        heap_pose(&ball->heap, rider, ball->radius_m, (float)sim->tick, scale));
}

// From the ball's centre. The rider is taken as the egg that fits in its box, which is true of a
// pole and of a plate.
static vec3s farthest_point(const Rider *rider, Pose pose, float scale, vec3s direction) {
    vec3s leaning = glms_vec3_mul(rotate_back(pose.rotation, direction), rider->half_size);
    vec3s local =
        glms_vec3_add(rider->middle, glms_vec3_mul(glms_vec3_normalize(leaning), rider->half_size));
    return pose_apply(pose, glms_vec3_scale(local, scale));
}

// How one spike holds the ball off the floor.
typedef struct {
    Spike *spike;
    float height_m; // of the ball's centre
    float rising;   // m/s, as the ball turns
    float radius_m; // that the ball rolls on meanwhile
} SpikeHold;

static SpikeHold hold_of(const Sim *sim, const Ball *ball, Spike *spike, vec3s spin) {
    vec3s down = glms_vec3_negate(ball->surroundings.floor.normal);
    float scale, radius_m = ball->radius_m;
    Pose pose = pose_on_ball(sim, ball, &spike->rider, &scale);
    vec3s tip = farthest_point(&spike->rider, pose, scale, down);
    float beyond_m = fmaxf(glms_vec3_norm(tip) - radius_m, FLT_MIN);
    float share = fminf(sim->tuning.vault_share, TUNING.highest_d * 2 * radius_m / beyond_m);
    return (SpikeHold){spike, radius_m + share * (glms_vec3_dot(tip, down) - radius_m),
                       share * glms_vec3_dot(glms_vec3_cross(spin, tip), down),
                       radius_m + sim->tuning.vault_share * share * beyond_m};
}

static void wear_in(const Sim *sim, Ball *ball, float turned_rad) {
    for (Spike *spike = ball->heap.spikes; spike < ball->heap.spikes + ball->heap.spike_count;
         spike++) {
        float worn_rad = fminf(turned_rad, spike->wearing_rad);
        spike->wearing_rad -= worn_rad;
        spike->unplanted_rad += turned_rad;
        spike->wear += worn_rad / (2 * GLM_PIf * sim->tuning.wear_turns);
    }
}

// The spike that holds the ball highest, if any reaches the floor.
static SpikeHold find_hold(const Sim *sim, Ball *ball, vec3s spin, float height_m) {
    SpikeHold highest = {.height_m = (1 + TUNING.least_r) * ball->radius_m};
    for (int i = 0; i < ball->heap.spike_count; i++) {
        SpikeHold hold = hold_of(sim, ball, &ball->heap.spikes[i], spin);
        if (hold.height_m > fmaxf(height_m - TUNING.least_r * ball->radius_m, ball->radius_m))
            hold.spike->wearing_rad = 2 * GLM_PIf;
        highest = hold.height_m > highest.height_m ? hold : highest;
    }
    return highest;
}

void vault_lift(Sim *sim, Ball *ball) {
    Drive *drive = &ball->drive;
    const Surroundings *around = &ball->surroundings;
    bool was_vaulting = drive->vault_radius_m > 0, was_rising = drive->vault_rising;
    drive->vault_radius_m = 0;
    drive->vault_rising = false;
    Velocity velocity = physics_body_velocity(sim->physics, ball->body);
    wear_in(sim, ball, glms_vec3_norm(velocity.angular) * SIM_TICK_S);
    if (!around->has_floor || drive->lifted_by)
        return;
    vec3s normal = around->floor.normal, own = glms_vec3_sub(velocity.linear, drive->carried);
    float height_m = glms_vec3_dot(glms_vec3_sub(ball->pose.position, around->floor.point), normal);
    SpikeHold hold = find_hold(sim, ball, velocity.angular, height_m);
    float top_speed = ball_top_speed(sim, ball), rising = glms_vec3_dot(own, normal);
    float fall = ball_gravity(sim, ball) * SIM_TICK_S * normal.y,
          short_m = hold.height_m - height_m;
    // It comes down from a vault as part of it, but is not caught in a fall.
    if (was_vaulting && !around->on_ground &&
        height_m < (1 + 2 * TUNING.highest_d) * ball->radius_m &&
        rising > -TUNING.fastest_caught * top_speed)
        drive->vault_radius_m = fmaxf(hold.radius_m, ball->radius_m);
    if (!hold.spike)
        return;

    bool is_blocked =
        around->roofed ||
        (was_rising && glms_vec3_dot(glms_vec3_sub(ball->velocity, drive->carried), normal) <= 0);
    bool gives_way = !drive->pushing || is_blocked;
    if (gives_way && short_m > 0)
        hold.spike->wear += SIM_TICK_S / TUNING.giving_way_s;
    float wanted = hold.rising + short_m / (short_m > 0 ? TUNING.catching_up_s : SIM_TICK_S);
    wanted = fminf(wanted, (gives_way ? -TUNING.sinking : TUNING.fastest_lift) * top_speed);
    // Once it is on the prop it stays on, or a small ball would be thrown like a stone.
    bool stays_on =
        was_vaulting && !gives_way && rising > 0 && short_m > -TUNING.least_r * ball->radius_m;
    if (stays_on && short_m < 0)
        wanted =
            fminf(hold.rising + short_m / TUNING.catching_up_s, TUNING.fastest_lift * top_speed);
    if ((rising - fall >= wanted && !stays_on) || rising < -TUNING.fastest_caught * top_speed)
        return;

    drive->vault_radius_m = hold.radius_m;
    drive->vault_rising = wanted > 0;
    if (drive->vault_rising && !was_vaulting &&
        hold.spike->unplanted_rad > TUNING.plants_apart_rad) {
        hold.spike->unplanted_rad = 0;
        float loss =
            TUNING.plant_loss * fminf((hold.radius_m - ball->radius_m) / ball->radius_m, 1);
        own = v3_along(glms_vec3_scale(v3_in_plane(own, normal), 1 - loss), normal, rising);
        sim_emit(sim, EVENT_VAULT, ball, hold.spike->rider.prop);
    }
    velocity.linear = glms_vec3_add(v3_along(own, normal, wanted + fall - rising), drive->carried);
    physics_body_set_velocity(sim->physics, ball->body, velocity);
}

void vault_find_ground(Sim *sim, Ball *ball) {
    for (Spike *spike = ball->heap.spikes; spike < ball->heap.spikes + ball->heap.spike_count;
         spike++) {
        float scale;
        Pose pose = pose_on_ball(sim, ball, &spike->rider, &scale);
        // Toward the ends of its length, and downward, which finds the rim of something broad.
        vec3s half = spike->rider.half_size,
              length =
                  glms_quat_rotatev(pose.rotation, half.x >= fmaxf(half.y, half.z) ? v3(1, 0, 0)
                                                   : half.y >= half.z              ? V3_UP
                                                                                   : v3(0, 0, 1));
        const vec3s ends[] = {
            farthest_point(&spike->rider, pose, scale, v3_along(length, V3_UP, -0.9f)),
            farthest_point(&spike->rider, pose, scale,
                           v3_along(glms_vec3_negate(length), V3_UP, -0.9f))};
        spike->ground_count = 0;
        for (int i = 0; i < COUNT_OF(ends); i++) {
            Hit hit;
            vec3s end = glms_vec3_add(ball->pose.position, ends[i]);
            if (!physics_cast(sim->physics, ball->pose.position, end, 0,
                              ball_blockers(sim, ball, PHYSICS_SOLID), &hit) ||
                !surroundings_is_ground(sim, hit.normal))
                continue;
            spike->grounds[spike->ground_count].point = hit.point;
            spike->grounds[spike->ground_count++].normal = hit.normal;
        }
    }
}

static void push_above(const Ball *ball, const Rider *rider, float scale, vec3s point, vec3s normal,
                       Pose *pose) {
    vec3s up = rotate_back(pose->rotation, normal);
    float below_m = scale * (glms_vec3_dot(glms_vec3_abs(up), rider->half_size) -
                             glms_vec3_dot(up, rider->middle));
    float inside_m = below_m - glms_vec3_dot(glms_vec3_sub(pose->position, point), normal);
    pose->position = v3_along(pose->position, normal,
                              fmaxf(inside_m - TUNING.drawn_inside_r * ball->radius_m, 0));
}

Pose vault_clear_of_ground(const Ball *ball, const Rider *rider, Pose pose, float scale) {
    const Surroundings *around = &ball->surroundings;
    const Spike *spike = heap_spike_of(&ball->heap, rider);
    for (int i = 0; i < around->slope_count; i++)
        push_above(ball, rider, scale, around->slopes[i].point, around->slopes[i].normal, &pose);
    if (around->has_floor)
        push_above(ball, rider, scale, around->floor.point, around->floor.normal, &pose);
    for (int i = 0; spike && i < spike->ground_count; i++)
        push_above(ball, rider, scale, spike->grounds[i].point, spike->grounds[i].normal, &pose);
    return pose;
}
