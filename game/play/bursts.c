#include "play/bursts.h"

#include "sim/ball.h"
#include "sim/elements.h"
#include "sim/outcome.h"
#include "sim/powers.h"

enum {
    PICKUP_EVERY_TICKS = SIM_TICK_HZ / 10,
    DUST_EVERY_TICKS = SIM_TICK_HZ / 15,
    BARRIER_BURSTS = 10,
    GOAL_FIREWORKS = 6
};

static const float DUSTY_SPEED = 1.15f, SPLASHING_SPEED = 0.2f, LEAST_BUMP = 0.4f;
static const float MAGNET_LEAD_S = 0.25f; // its sparks close in on where the ball is going to be

static void add_burst(Bursts *bursts, const Sim *sim, BurstType type, vec3s at, float diameter_m) {
    bursts->ring[bursts->thrown++ % COUNT_OF(bursts->ring)] =
        (Burst){type, sim->tick, at, diameter_m};
}

static BurstType burst_of(Element element) {
    return element == ELEMENT_NEUTRAL ? BURST_DUST
                                      : (BurstType)(BURST_EMBERS + element - ELEMENT_FIRE);
}

// All along it, since a barrier is far wider than a ball.
static void break_barrier(Bursts *bursts, const Sim *sim, int landmark, float diameter_m) {
    Bounds box = elements_bounds(sim, landmark);
    Random random = {(uint64_t)landmark};
    for (int i = 0; i < BARRIER_BURSTS; i++) {
        vec3s at;
        for (int axis = 0; axis < 3; axis++)
            at.raw[axis] = random_between(&random, box.min.raw[axis], box.max.raw[axis]);
        at.y = (at.y + box.max.y) / 2;
        add_burst(bursts, sim, burst_of(sim->landmarks.items[landmark].feature.element), at,
                  3.5f * diameter_m);
    }
}

void bursts_take(Bursts *bursts, const Sim *sim, const Event *event) {
    const Ball *ball = &sim->balls[event->ball];
    vec3s centre = ball->pose.position;
    float diameter_m = (float)ball->diameter_m;
    int *pickup_tick = &bursts->pickup_ticks[event->ball];
    if (event->type == EVENT_STICK && sim->tick - *pickup_tick >= PICKUP_EVERY_TICKS) {
        vec3s way = glms_vec3_sub(sim->props.items[event->prop].pose.position, centre);
        add_burst(bursts, sim, BURST_PICKUP,
                  glms_vec3_add(centre, v3_at_most(way, 1.2f * ball->radius_m)), diameter_m);
        *pickup_tick = sim->tick;
    } else if (event->type == EVENT_MILESTONE || event->type == EVENT_ALTAR ||
               event->type == EVENT_GIFT || event->type == EVENT_POWER) {
        add_burst(bursts, sim, BURST_MILESTONE, centre, diameter_m);
    } else if ((event->type == EVENT_BUMP && event->strength >= LEAST_BUMP) ||
               event->type == EVENT_TACKLED || event->type == EVENT_CAUGHT) {
        add_burst(bursts, sim, BURST_BUMP, centre, diameter_m);
    } else if (event->type == EVENT_GOAL) {
        for (int i = 0; i < GOAL_FIREWORKS; i++)
            bursts->ring[bursts->thrown++ % COUNT_OF(bursts->ring)] =
                bursts_firework(sim, i, ball->camera.heading_rad);
    } else if (event->type == EVENT_LAND) {
        add_burst(bursts, sim, BURST_LANDING, v3_along(centre, V3_UP, -ball->radius_m), diameter_m);
    } else if (event->type == EVENT_VAULT) {
        add_burst(bursts, sim, BURST_DUST, ball->surroundings.floor.point, diameter_m);
    } else if (event->type == EVENT_OPENED) {
        break_barrier(bursts, sim, event->other, diameter_m);
    }
}

static void leave_trail(Bursts *bursts, const Sim *sim, const Ball *ball) {
    float diameter_m = (float)ball->diameter_m;
    float pace = glms_vec3_norm(glms_vec3_sub(ball->velocity, ball->drive.carried)) /
                 ball_top_speed(sim, ball);
    if (ball->element != ELEMENT_NEUTRAL &&
        (pace > SPLASHING_SPEED || ball->element != ELEMENT_EARTH))
        add_burst(bursts, sim, burst_of(ball->element), ball->pose.position, diameter_m);
    if (powers_has(sim, ball, POWER_MAGNET))
        add_burst(bursts, sim, BURST_MAGNET,
                  v3_along(ball->pose.position, ball->velocity, MAGNET_LEAD_S), diameter_m);
    if (powers_has(sim, ball, POWER_SPRINT))
        add_burst(bursts, sim, BURST_SPRINT, ball->pose.position, diameter_m);
    if (!ball->surroundings.on_ground || pace < SPLASHING_SPEED)
        return;
    vec3s foot = ball->surroundings.ground.point;
    if (level_is_wet(sim->level, foot, ball->radius_m))
        add_burst(bursts, sim, BURST_SPLASH, foot, diameter_m);
    else if (pace > DUSTY_SPEED)
        add_burst(bursts, sim, BURST_DUST, foot, diameter_m);
}

void bursts_follow(Bursts *bursts, const Sim *sim) {
    for (const Ball *ball = sim->balls; ball < sim->balls + SIM_MAX_BALLS; ball++) {
        if (ball->present && sim->tick % DUST_EVERY_TICKS == 0)
            leave_trail(bursts, sim, ball);
    }
}

Burst bursts_firework(const Sim *sim, int n, float heading_rad) {
    const Ball *ball = sim_leader(sim);
    float diameter_m = (float)ball->diameter_m;
    Random random = {(uint64_t)n};
    vec3s out = heading_forward(heading_rad + 1.4f * sinf(2.4f * (float)(n % 1000)));
    vec3s at = v3_along(ball->pose.position, out, random_between(&random, 0.9f, 1.5f) * diameter_m);
    at.y += random_between(&random, 0.2f, 0.7f) * diameter_m;
    return (Burst){BURST_FIREWORK, sim->tick + n * BURSTS_FIREWORK_TICKS, at, diameter_m};
}
