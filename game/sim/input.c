#include "sim/input.h"

static const float MOVE_STEPS = 127, STEPS_PER_DEGREE = 100;
static const vec2s FULL_RATE_DEG_PER_S = {{150, 60}};

static float finite_or_zero(float value) {
    return isfinite(value) ? value : 0;
}

static vec2s within_unit_circle(vec2s v) {
    return glms_vec2_divs(v, fmaxf(glms_vec2_norm(v), 1));
}

void input_set_move(Input *input, vec2s move) {
    move = within_unit_circle(move);
    input->right = (int8_t)roundf(finite_or_zero(move.x) * MOVE_STEPS);
    input->forward = (int8_t)roundf(finite_or_zero(move.y) * MOVE_STEPS);
}

vec2s input_move(Input input) {
    return within_unit_circle((vec2s){{input.right / MOVE_STEPS, input.forward / MOVE_STEPS}});
}

static int16_t angle_steps(float degrees) {
    return (int16_t)glm_clamp(roundf(degrees * STEPS_PER_DEGREE), -INT16_MAX, INT16_MAX);
}

vec2s input_set_look(Input *input, vec2s degrees) {
    degrees = (vec2s){{finite_or_zero(degrees.x), finite_or_zero(degrees.y)}};
    input->turn_right = angle_steps(degrees.x);
    input->look_up = angle_steps(degrees.y);
    return (vec2s){{degrees.x - input->turn_right / STEPS_PER_DEGREE,
                    degrees.y - input->look_up / STEPS_PER_DEGREE}};
}

vec2s input_look_step(vec2s rates) {
    return glms_vec2_scale(glms_vec2_mul(rates, FULL_RATE_DEG_PER_S), SIM_TICK_S);
}

CommandType command_type_at(int place) {
    return (CommandType)(place < COMMAND_GIVE ? place : place + COMMAND_LIFT_OUT - COMMAND_GIVE);
}
