#include "sim/powers.h"

#include "sim/props.h"

static const int LASTS_S[POWER_COUNT] = {
    [POWER_MAGNET] = 10, [POWER_SPRINT] = 8, [POWER_PULSE] = 15, [POWER_CLOCK] = 10};
static const float MAGNET_REACH = 3, SPRINT_SPEED = 1.6f;

void powers_take(Sim *sim, Ball *ball, int prop) {
    Power power = sim_kind_of(sim, prop)->power;
    props_take(sim, prop);
    sim->props.items[prop].carrier = (int)(ball - sim->balls);
    // A second one adds its time to the first's.
    int from = powers_has(sim, ball, power) ? ball->power_until[power] : sim->tick;
    ball->power_until[power] = from + LASTS_S[power] * SIM_TICK_HZ;
    sim_emit(sim, EVENT_POWER, ball, prop);
}

bool powers_stop_clock(const Sim *sim) {
    for (const Ball *ball = sim->balls; ball < sim->balls + SIM_MAX_BALLS; ball++) {
        if (ball->present && powers_has(sim, ball, POWER_CLOCK))
            return true;
    }
    return false;
}

void powers_step(Sim *sim) {
    sim->stopped_ticks += powers_stop_clock(sim);
}

float powers_share_left(const Sim *sim, const Ball *ball, Power power) {
    return powers_has(sim, ball, power) ? fminf((float)(ball->power_until[power] - sim->tick) /
                                                    SIM_TICK_HZ / (float)LASTS_S[power],
                                                1)
                                        : 0;
}

float powers_reach(const Sim *sim, const Ball *ball) {
    return powers_has(sim, ball, POWER_MAGNET) ? MAGNET_REACH : 1;
}

float powers_speed(const Sim *sim, const Ball *ball) {
    return powers_has(sim, ball, POWER_SPRINT) ? SPRINT_SPEED : 1;
}
