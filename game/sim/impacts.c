#include "sim/impacts.h"

#include "sim/ball.h"
#include "sim/props.h"
#include "sim/surfaces.h"
#include "sim/surroundings.h"

// Speeds are shares of the top speed.
static const struct {
    float thud_from_d, bounce_from_d, highest_bounce_d; // heights
    float least_rebound, reeling_s;
    float stopped_share; // of its speed toward something: a step that leaves less has hit it
    float least_knock, knock_rise;
} TUNING = {.thud_from_d = 0.7f,
            .bounce_from_d = 1.5f,
            .highest_bounce_d = 2,
            .least_rebound = 0.25f,
            .reeling_s = 0.35f,
            .stopped_share = 0.9f,
            .least_knock = 0.4f,
            .knock_rise = 0.35f};

static void emit(Sim *sim, EventType type, const Ball *ball, float strength) {
    sim_emit(sim, type, ball, NO_PROP);
    sim->events.items[sim->events.count - 1].strength = strength;
}

static void bounce_off(Sim *sim, Ball *ball, const Hit *hit, bool is_ground) {
    Drive *drive = &ball->drive;
    const SurfaceTraits *surface = surfaces_traits(sim, hit);
    if ((!is_ground && surface->bounce + surface->bumper == 0) ||
        !surroundings_touches(sim, ball, hit))
        return;
    Velocity velocity = physics_body_velocity(sim->physics, ball->body);
    float own = glms_vec3_dot(surfaces_velocity(sim, hit, ball->volume_m3), hit->normal);
    float came = own - glms_vec3_dot(drive->sent, hit->normal);
    float leaves = glms_vec3_dot(velocity.linear, hit->normal) - own;
    if (-leaves > TUNING.stopped_share * fmaxf(came, 0) && surface->bumper == 0)
        return;

    float top_speed = ball_top_speed(sim, ball), bounce = surface->bounce;
    float fallen_d = came > 0 && is_ground
                         ? came * came / (2 * ball_gravity(sim, ball) * (float)ball->diameter_m)
                         : 0;
    bool thuds = fallen_d > TUNING.thud_from_d;
    if (thuds)
        emit(sim, EVENT_LAND, ball, came / top_speed);
    if (fallen_d > TUNING.bounce_from_d)
        bounce = fmaxf(bounce,
                       fminf(sim->tuning.ball_bounce, sqrtf(TUNING.highest_bounce_d / fallen_d)));
    float rebound = fmaxf(bounce * came, surface->bumper * top_speed);
    bool rebounds = rebound > TUNING.least_rebound * top_speed && leaves < rebound / 2;
    // Bullet may spread a blow over two steps, and it must not count twice.
    if (rebounds || thuds) {
        velocity.linear =
            v3_along(velocity.linear, hit->normal, fmaxf((rebounds ? rebound : 0) - leaves, 0));
        ball->velocity = drive->sent = velocity.linear;
        physics_body_set_velocity(sim->physics, ball->body, velocity);
        drive->climbing = false;
    }
    if (rebounds && (!is_ground || surface->bumper > 0)) {
        drive->reeling_ticks = tuning_ticks(TUNING.reeling_s);
        if (drive->bump_ticks == 0)
            emit(sim, EVENT_BUMP, ball, fminf(rebound / top_speed, 1));
        drive->bump_ticks = drive->reeling_ticks;
    }
}

void impacts_bounce(Sim *sim, Ball *ball) {
    if (glms_vec3_distance(ball->velocity, ball->drive.sent) >
        TUNING.least_rebound * ball_top_speed(sim, ball))
        surroundings_survey(sim, ball);
    const Surroundings *around = &ball->surroundings;
    if (around->on_ground)
        bounce_off(sim, ball, &around->ground, true);
    for (int i = 0; i < around->obstacle_count; i++)
        bounce_off(sim, ball, &around->obstacles[i], false);
}

static void knock(Sim *sim, Ball *ball, const Hit *hit) {
    const Prop *prop = &sim->props.items[hit->tag];
    float ball_kg = ball_mass(sim, ball), prop_kg = props_mass(sim, hit->tag);
    if (prop->state != PROP_AWAKE || prop_kg >= ball_kg || props_hinge(sim, hit->tag))
        return;
    Velocity own = physics_body_velocity(sim->physics, ball->body),
             its = physics_body_velocity(sim->physics, prop->body);
    vec3s away = glms_vec3_normalize(v3_flat(glms_vec3_negate(hit->normal)));
    float closing = glms_vec3_dot(glms_vec3_sub(own.linear, its.linear), away);
    if (closing < TUNING.least_knock * ball_top_speed(sim, ball))
        return;
    float impulse = (1 + sim->tuning.knock_bounce) * closing / (1 / ball_kg + 1 / prop_kg);
    own.linear = v3_along(own.linear, away, -impulse / ball_kg);
    // The lighter it is, the more the ball's spin throws it up and over.
    float thrown = TUNING.knock_rise * (1 - prop_kg / ball_kg) * impulse / prop_kg;
    its.linear = v3_along(v3_along(its.linear, away, impulse / prop_kg), V3_UP, thrown);
    its.angular = v3_along(its.angular, glms_vec3_cross(V3_UP, away),
                           thrown / sim_kind_of(sim, hit->tag)->radius_m);
    physics_body_set_velocity(sim->physics, ball->body, own);
    physics_body_set_velocity(sim->physics, prop->body, its);
}

void impacts_knock_props(Sim *sim, Ball *ball) {
    const Surroundings *around = &ball->surroundings;
    for (const Hit *hit = around->obstacles; hit < around->obstacles + around->obstacle_count;
         hit++) {
        if (hit->layer == PHYSICS_LOOSE && hit->normal.y > -0.5f &&
            surroundings_touches(sim, ball, hit))
            knock(sim, ball, hit);
    }
}
