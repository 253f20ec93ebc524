#include "play/playback.h"

#include "sim/camera.h"

static const float FLYING_D_A_S = 6, STEEPEST_RAD = 1.5f;

double playback_speed(const Playback *playback) {
    static const double SPEEDS[PLAYBACK_SPEED_COUNT] = {1, 2, 4, 0.25, 0.5};
    return SPEEDS[playback->speed];
}

void playback_skip(Playback *playback, int seconds) {
    playback->tick = (int)fmin(fmax(playback->tick + seconds * SIM_TICK_HZ, 0), playback->length);
}

void playback_toggle_pause(Playback *playback) {
    playback->is_paused = !playback->is_paused;
    if (!playback->is_paused && playback->tick == playback->length)
        playback->tick = 0;
}

void playback_fly(Playback *playback, const Sim *sim, Input input) {
    const Ball *ball = &sim->balls[0];
    if (!playback->is_free) {
        vec3s forward = glms_quat_rotatev(ball->camera.pose.rotation, v3(0, 0, -1));
        playback->eye = ball->camera.pose.position;
        playback->heading_rad = heading_of(forward);
        playback->pitch_rad = -asinf(forward.y);
        playback->is_free = true;
    }
    playback->heading_rad -= glm_rad(input.turn_right / 100.0f);
    playback->pitch_rad = glm_clamp(playback->pitch_rad - glm_rad(input.look_up / 100.0f),
                                    -STEEPEST_RAD, STEEPEST_RAD);
    vec2s move =
        glms_vec2_scale(input_move(input), FLYING_D_A_S * (float)ball->diameter_m / SIM_TICK_HZ);
    playback->eye =
        glms_vec3_add(playback->eye,
                      glms_quat_rotatev(camera_rotation(playback->heading_rad, playback->pitch_rad),
                                        v3(move.x, 0, -move.y)));

    // It stays over whatever it is above, since nothing is drawn from underneath.
    Hit ground;
    if (physics_cast(sim->physics, v3_along(playback->eye, V3_UP, ball->radius_m),
                     v3_along(playback->eye, V3_UP, -ball->radius_m), 0,
                     (Filter){.layers = PHYSICS_SCENERY}, &ground))
        playback->eye.y = fmaxf(playback->eye.y, fminf(ground.point.y + ball->radius_m,
                                                       playback->eye.y + glms_vec2_norm(move)));
}
