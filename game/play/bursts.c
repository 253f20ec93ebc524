#include "play/bursts.h"

#include "sim/ball.h"

enum { PICKUP_EVERY_TICKS = SIM_TICK_HZ / 10, DUST_EVERY_TICKS = SIM_TICK_HZ / 15 };

static const float DUSTY_SPEED = 1.15f, SPLASHING_SPEED = 0.2f, LEAST_BUMP = 0.4f;

static void add_burst(Bursts *bursts, const Sim *sim, BurstType type, vec3s at) {
    bursts->ring[bursts->thrown++ % COUNT_OF(bursts->ring)] =
        (Burst){type, sim->tick, at, (float)sim->balls[0].diameter_m};
}

void bursts_follow(Bursts *bursts, const Sim *sim) {
    const Ball *ball = &sim->balls[0];
    vec3s centre = ball->pose.position;
    LIST_EACH (event, sim->events) {
        if (event->ball != 0)
            continue;
        if (event->type == EVENT_STICK && sim->tick - bursts->pickup_tick >= PICKUP_EVERY_TICKS) {
            vec3s way = glms_vec3_sub(sim->props.items[event->prop].pose.position, centre);
            add_burst(bursts, sim, BURST_PICKUP,
                      glms_vec3_add(centre, v3_at_most(way, 1.2f * ball->radius_m)));
            bursts->pickup_tick = sim->tick;
        } else if (event->type == EVENT_MILESTONE) {
            add_burst(bursts, sim, BURST_MILESTONE, centre);
        } else if (event->type == EVENT_BUMP && event->strength >= LEAST_BUMP) {
            add_burst(bursts, sim, BURST_BUMP, centre);
        }
    }
    float pace = glms_vec3_norm(ball->velocity) / ball_top_speed(sim, ball);
    if (sim->tick % DUST_EVERY_TICKS != 0 || !ball->surroundings.on_ground ||
        pace < SPLASHING_SPEED)
        return;
    vec3s foot = ball->surroundings.ground.point;
    if (level_is_wet(sim->level, foot, ball->radius_m))
        add_burst(bursts, sim, BURST_SPLASH, foot);
    else if (pace > DUSTY_SPEED)
        add_burst(bursts, sim, BURST_DUST, foot);
}

Burst bursts_firework(const Sim *sim, int n, float heading_rad) {
    const Ball *ball = &sim->balls[0];
    float diameter_m = (float)ball->diameter_m;
    Random random = {(uint64_t)n};
    vec3s out = heading_forward(heading_rad + 1.4f * sinf(2.4f * (float)(n % 1000)));
    vec3s at = v3_along(ball->pose.position, out, random_between(&random, 0.9f, 1.5f) * diameter_m);
    at.y += random_between(&random, 0.2f, 0.7f) * diameter_m;
    return (Burst){BURST_FIREWORK, sim->tick + n * BURSTS_FIREWORK_TICKS, at, diameter_m};
}
