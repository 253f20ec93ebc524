#include "planner/evolved/pilot.h"

#include <assert.h>
#include <string.h>

enum { OUTPUT_LIKING, OUTPUT_PUSH, OUTPUT_DASH };
static_assert((int)NETWORK_INPUTS == (int)SENSE_COUNT, "each sense is one input");

// Under a full tilt, so that an input file holds the same tilt exactly.
static const float LEAST_PUSH = 0.3f, MOST_PUSH = 0.99f;

Pilot pilot_create(const NeuralNetwork *network, int ball) {
    return (Pilot){network, ball,
                   .space = memory_zeroed(2 * (size_t)network->widest, sizeof(float))};
}

void pilot_destroy(Pilot *pilot) {
    free(pilot->space);
    *pilot = (Pilot){0};
}

// The peak of a parabola through the best bearing and its neighbours.
static vec2s best_way(const float *likings, int best) {
    float left = likings[(best + SENSE_BEARINGS - 1) % SENSE_BEARINGS],
          right = likings[(best + 1) % SENSE_BEARINGS], fall = 2 * likings[best] - left - right;
    float aside = fall > 0 ? (right - left) / (2 * fall) : 0;
    return glms_vec2_normalize(glms_vec2_lerp(
        senses_bearing(best), senses_bearing(best + (aside > 0 ? 1 : -1)), fabsf(aside)));
}

static Input decide(Pilot *pilot, const Sim *sim, const Ball *ball) {
    Senses senses;
    senses_read(&senses, &pilot->memory, sim, ball, PILOT_TICKS * SIM_TICK_S);
    float likings[SENSE_BEARINGS], chosen[NETWORK_OUTPUTS] = {0};
    int best = 0;
    for (int bearing = 0; bearing < SENSE_BEARINGS; bearing++) {
        memcpy(pilot->space, senses.of[bearing], sizeof senses.of[bearing]);
        const float *outputs = network_evaluate(pilot->network, pilot->space);
        likings[bearing] = outputs[OUTPUT_LIKING];
        if (bearing == 0 || likings[bearing] > likings[best]) {
            best = bearing;
            memcpy(chosen, outputs, sizeof chosen);
        }
    }
    vec2s way = best_way(likings, best);
    float heading = ball->camera.heading_rad;
    pilot->memory.last_push =
        v3_along(glms_vec3_scale(heading_right(heading), way.x), heading_forward(heading), way.y);
    Input input = {.buttons = chosen[OUTPUT_DASH] > 0 ? INPUT_DASH : 0};
    input_set_move(&input,
                   glms_vec2_scale(way, glm_clamp(1 + chosen[OUTPUT_PUSH], LEAST_PUSH, MOST_PUSH)));
    return input;
}

Input pilot_input(Pilot *pilot, const Sim *sim) {
    pilot->held.buttons = 0;
    // Several take turns, so that no tick pays for them all.
    if (sim->tick % PILOT_TICKS == pilot->ball)
        pilot->held = decide(pilot, sim, &sim->balls[pilot->ball]);
    return pilot->held;
}
