#include "play/viewer.h"

#include "sim/camera.h"

static const float FLYING_D_A_S = 6, STEEPEST_RAD = 1.5f;

double viewer_speed(const Viewer *viewer) {
    static const double SPEEDS[VIEWER_SPEED_COUNT] = {1, 2, 4, 0.25, 0.5};
    return SPEEDS[viewer->speed];
}

void viewer_skip(Viewer *viewer, int seconds) {
    viewer->tick = (int)fmin(fmax(viewer->tick + seconds * SIM_TICK_HZ, 0), viewer->length);
}

void viewer_toggle_pause(Viewer *viewer) {
    viewer->is_paused = !viewer->is_paused;
    if (!viewer->is_paused && viewer->tick == viewer->length)
        viewer->tick = 0;
}

void viewer_fly(Viewer *viewer, const Sim *sim, Input input) {
    const Ball *ball = &sim->balls[0];
    if (!viewer->is_free) {
        vec3s forward = glms_quat_rotatev(ball->camera.pose.rotation, v3(0, 0, -1));
        viewer->eye = ball->camera.pose.position;
        viewer->heading_rad = heading_of(forward);
        viewer->pitch_rad = -asinf(forward.y);
        viewer->is_free = true;
    }
    viewer->heading_rad -= glm_rad(input.turn_right / 100.0f);
    viewer->pitch_rad =
        glm_clamp(viewer->pitch_rad - glm_rad(input.look_up / 100.0f), -STEEPEST_RAD, STEEPEST_RAD);
    vec2s move =
        glms_vec2_scale(input_move(input), FLYING_D_A_S * (float)ball->diameter_m / SIM_TICK_HZ);
    viewer->eye = glms_vec3_add(
        viewer->eye, glms_quat_rotatev(camera_rotation(viewer->heading_rad, viewer->pitch_rad),
                                       v3(move.x, 0, -move.y)));

    // It stays over whatever it is above, since nothing is drawn from underneath.
    Hit ground;
    if (physics_cast(sim->physics, v3_along(viewer->eye, V3_UP, ball->radius_m),
                     v3_along(viewer->eye, V3_UP, -ball->radius_m), 0,
                     (Filter){.layers = PHYSICS_SCENERY}, &ground))
        viewer->eye.y = fmaxf(viewer->eye.y, fminf(ground.point.y + ball->radius_m,
                                                   viewer->eye.y + glms_vec2_norm(move)));
}
