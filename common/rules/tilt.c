#include "rules/tilt.h"

static const float DEAD_DEG = 3, FULL_DEG = 22;
static const float SMOOTHING_S = 0.03f, SETTLING_S = 0.25f, FIRST_GRIP_S = 0.5f;
static const float LEAST_GRAVITY = 2; // less is a phone in mid-air, or a sensor with no reading
static const float ON_ITS_SIDE = 0.8f;

static vec3s eased(vec3s from, vec3s to, float elapsed_s, float time_constant_s) {
    vec3s mixed = glms_vec3_lerp(from, to, 1 - expf(-elapsed_s / time_constant_s));
    return glms_vec3_norm(mixed) > 0.01f ? glms_vec3_normalize(mixed) : to;
}

void tilt_update(Tilt *tilt, vec3s accel, float elapsed_s, bool settling) {
    if (!(glms_vec3_norm(accel) >= LEAST_GRAVITY))
        return;
    vec3s up = glms_vec3_normalize(accel);
    tilt->up = tilt->known_s > 0 ? eased(tilt->up, up, elapsed_s, SMOOTHING_S) : up;
    if (tilt->known_s < FIRST_GRIP_S)
        tilt_recentre(tilt);
    else if (settling)
        tilt->neutral = eased(tilt->neutral, up, elapsed_s, SETTLING_S);
    tilt->known_s = fminf(tilt->known_s + fmaxf(elapsed_s, FLT_EPSILON), FIRST_GRIP_S);
}

void tilt_recentre(Tilt *tilt) {
    tilt->neutral = tilt->up;
}

vec2s tilt_move(const Tilt *tilt) {
    vec3s neutral = tilt->neutral;
    // With rotation locked, a phone on its side has its top or bottom edge to the player's right.
    vec3s right = fabsf(neutral.x) < ON_ITS_SIDE ? (vec3s){{1, 0, 0}}
                                                 : (vec3s){{0, -glm_signf(neutral.x), 0}};
    right = glms_vec3_normalize(
        glms_vec3_sub(right, glms_vec3_scale(neutral, glms_vec3_dot(right, neutral))));
    vec3s forward = glms_vec3_cross(neutral, right);
    // Lowering an edge swings "up" away from it.
    vec2s lean = {{-glms_vec3_dot(tilt->up, right), -glms_vec3_dot(tilt->up, forward)}};
    float angle_deg = glm_deg(atan2f(glms_vec2_norm(lean), glms_vec3_dot(tilt->up, neutral)));
    return glms_vec2_scale(glms_vec2_normalize(lean),
                           glm_clamp_zo((angle_deg - DEAD_DEG) / (FULL_DEG - DEAD_DEG)));
}

vec2s tilt_follow(Tilt *tilt, const WireInput *input, float elapsed_s, bool settling,
                  bool recentres) {
    if (input->has_accel)
        tilt_update(tilt, (vec3s){{input->accel[0], input->accel[1], input->accel[2]}}, elapsed_s,
                    settling);
    else
        *tilt = (Tilt){0}; // a change back to tilt takes a new grip
    if (recentres)
        tilt_recentre(tilt);
    return input->has_stick ? (vec2s){{input->stick[0], input->stick[1]}} : tilt_move(tilt);
}
