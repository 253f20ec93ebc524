#include "planner/bot/gaze.h"

#include "planner/paths/liking.h"
#include "planner/paths/walker.h"
#include "sim/missions.h"
#include "sim/sticking.h"

static const struct {
    float look_every_s, chase_s, mistake_s;
    double too_big;  // by volume: what it can mistake for something that sticks
    float highest_d; // above the ball's centre, or the slope that it is on: anything higher looks
                     // out of reach
    float veer_rad, shy_d;
    float wary_d, sought; // in a mission
} TUNING = {.look_every_s = 0.3f,
            .chase_s = 6,
            .mistake_s = 3,
            .too_big = 3,
            .highest_d = 0.5f,
            .veer_rad = 0.35f,
            .shy_d = 2.5f,
            .wary_d = 1,
            .sought = 8};

Gaze gaze_of(Eyesight eyes, uint64_t seed) {
    return (Gaze){eyes, {seed}, NO_PROP, NO_PROP, .wander_rad = NAN};
}

static vec3s offset_of(const Sim *sim, const Ball *ball, int prop) {
    return glms_vec3_sub(sim->props.items[prop].pose.position, ball->pose.position);
}

// Nearer and bigger things catch the eye; zero for one that it cannot see.
static float appeal(const Gaze *gaze, const Sim *sim, const Ball *ball, int prop) {
    vec3s offset = offset_of(sim, ball, prop);
    vec3s from_camera =
        v3_flat(glms_vec3_sub(sim->props.items[prop].pose.position, ball->camera.pose.position));
    const Kind *kind = sim_kind_of(sim, prop);
    float distance_d = glms_vec3_norm(offset) / (float)ball->diameter_m;
    if (prop == gaze->shunned || distance_d > gaze->eyes.range_d ||
        glms_vec3_dot(offset, ball->drive.ground_normal) - kind->radius_m >
            TUNING.highest_d * ball->diameter_m ||
        glms_vec3_dot(glms_vec3_normalize(from_camera), heading_forward(ball->camera.heading_rad)) <
            cosf(glm_rad(gaze->eyes.half_angle_deg)))
        return 0;
    float ahead =
        glms_vec3_dot(glms_vec3_normalize(offset), heading_forward(ball->camera.heading_rad));
    return (float)cbrt(kind->volume_m3) * (1.5f + ahead) / (distance_d + 1);
}

// What a mission asks for stands out, and so does a power-up.
static float interest(const Likings *likings, const Ball *ball, int prop) {
    const Sim *sim = likings->sim;
    const Kind *kind = sim_kind_of(sim, prop);
    if (kind->power)
        return kind->power == POWER_PRESENT ? 0 : ball->radius_m / (float)cbrt(kind->volume_m3);
    if (missions_type(sim) != MISSION_FEW &&
        likings_are_near_shunned(likings, sim->props.items[prop].pose.position,
                                 TUNING.wary_d * (float)ball->diameter_m))
        return 0;
    Liking liking = likings_for(likings, prop);
    return liking == LIKING_SOUGHT ? TUNING.sought : liking == LIKING_USUAL ? 1.0f : 0.0f;
}

static void look(Gaze *gaze, const Sim *sim, const Ball *ball) {
    Likings likings = likings_of(sim, ball);
    double limit_m3 = sticking_limit_m3(sim->rules, ball->volume_m3);
    bool mistaken = random_between(&gaze->random, 0, 1) < gaze->eyes.misjudging;
    Filter small = {.layers = PHYSICS_PROPS,
                    .over_m3 = sticking_floor_m3(sim, ball->volume_m3),
                    .up_to_m3 = limit_m3 * (mistaken ? TUNING.too_big : 1)};
    vec3s half_size = glms_vec3_broadcast(gaze->eyes.range_d * (float)ball->diameter_m);
    Hits hits =
        physics_in_bounds(sim->physics, bounds_around(ball->pose.position, half_size), small);
    Walker walker = walker_of(sim, ball->volume_m3);
    float best = 0;
    LIST_EACH (hit, hits) {
        float its_appeal = appeal(gaze, sim, ball, hit->tag);
        its_appeal *= its_appeal > 0 ? interest(&likings, ball, hit->tag) : 0;
        Hit wall;
        if (its_appeal > best &&
            (!walker_cast(&walker, ball->pose.position, sim->props.items[hit->tag].pose.position, 0,
                          &wall) ||
             (wall.layer != PHYSICS_SCENERY && wall.tag == hit->tag))) {
            best = its_appeal;
            gaze->target = hit->tag;
        }
    }
    bool too_big = best > 0 && sim_kind_of(sim, gaze->target)->volume_m3 > limit_m3;
    gaze->target_until = sim->tick + tuning_ticks(too_big ? TUNING.mistake_s : TUNING.chase_s);
}

// It keeps roughly straight, and turns away from walls and from edges.
static void veer(Gaze *gaze, const Sim *sim, const Ball *ball) {
    gaze->wander_rad += random_between(&gaze->random, -TUNING.veer_rad, TUNING.veer_rad);
    Walker walker = walker_of(sim, sphere_volume(2 * ball->radius_m));
    vec3s ahead = v3_along(ball->pose.position, heading_forward(gaze->wander_rad),
                           TUNING.shy_d * (float)ball->diameter_m);
    if (!walker_has_clear_run(&walker, ball->pose.position, ahead))
        gaze->wander_rad += random_between(&gaze->random, 0.3f, 1.5f);
}

void gaze_give_up(Gaze *gaze, const Sim *sim) {
    gaze->shunned = gaze->target;
    gaze->target = NO_PROP;
    gaze->look_at_tick = sim->tick + tuning_ticks(gaze->eyes.dither_s);
    gaze->wander_rad += GLM_PIf / 2;
}

vec3s gaze_direction(Gaze *gaze, const Sim *sim, const Ball *ball) {
    if (isnan(gaze->wander_rad))
        gaze->wander_rad = ball->camera.heading_rad;
    if (gaze->target != NO_PROP && sim->props.items[gaze->target].state == PROP_STUCK) {
        gaze->target = NO_PROP;
        gaze->look_at_tick = sim->tick + tuning_ticks(gaze->eyes.dither_s);
    } else if (gaze->target != NO_PROP && sim->tick >= gaze->target_until) {
        gaze_give_up(gaze, sim);
    }
    if (gaze->target == NO_PROP && sim->tick >= gaze->look_at_tick) {
        gaze->look_at_tick = sim->tick + tuning_ticks(TUNING.look_every_s);
        look(gaze, sim, ball);
        veer(gaze, sim, ball);
    }
    if (gaze->target != NO_PROP)
        gaze->wander_rad = heading_of(offset_of(sim, ball, gaze->target));
    return heading_forward(gaze->wander_rad);
}
