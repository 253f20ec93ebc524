#include "view/world/shot.h"

#include "sim/camera.h"

enum { ORBIT_STEPS = 200 };

static const float FOV_DEG = 42, SQUEEZED_FOV_DEG = 60, BOUND_FOV_DEG = 75;
static const float SIDE_PITCH_DEG = 14, SIDE_DISTANCE_LEASHES = 1.6f, SIDE_CUT_SHARE = 0.85f;

Shot shot_of_player(const Sim *sim, int index, float blend) {
    const Ball *ball = &sim->balls[index];
    const Camera *camera = &ball->camera;
    Pose pose = pose_blend(camera->previous, camera->pose, fminf(blend, 1));
    // A camera that has had to come close sees more by widening its view.
    float out = camera->distance_m / (sim->tuning.leash_d * 2 * ball->radius_m);
    float fov_deg = camera->bound
                        ? BOUND_FOV_DEG
                        : glm_lerp(SQUEEZED_FOV_DEG, FOV_DEG, glm_smoothstep(0.2f, 1, out));
    View view = {pose.position, glms_quat_rotatev(pose.rotation, v3(0, 0, -1)),
                 glms_quat_rotatev(pose.rotation, V3_UP), glm_rad(fov_deg),
                 fmaxf(camera->clearance_m, 0.01f * ball->radius_m)};
    return (Shot){view, blend, index, !camera->bound, false, 0};
}

Shot shot_in_orbit(const Sim *sim, Shot shot, Orbit orbit) {
    const Ball *ball = &sim->balls[shot.ball];
    float wanted_m = orbit.distance_d * 2 * ball->radius_m;
    vec3s centre = ball->pose.position;
    shot.view.clearance_m = ball->radius_m / 2;
    shot.view.vertical_fov_rad = glm_rad(FOV_DEG);
    shot.see_through = true;
    // Where a wall is in the way, it climbs over the ball rather than coming closer.
    for (int step = 0; step < ORBIT_STEPS; step++) {
        vec3s back =
            glms_quat_rotatev(camera_rotation(orbit.heading_rad, orbit.pitch_rad), v3(0, 0, 1));
        Hit hit;
        bool blocked = physics_cast(sim->physics, centre, v3_along(centre, back, wanted_m),
                                    shot.view.clearance_m, (Filter){.layers = PHYSICS_SOLID}, &hit);
        shot.view.eye = v3_along(centre, back, blocked ? hit.distance_m : wanted_m);
        if (!blocked)
            break;
        orbit.pitch_rad += (GLM_PI_2f - orbit.pitch_rad) / (ORBIT_STEPS - step);
    }
    versors rotation =
        glms_quat_mul(camera_rotation(orbit.heading_rad, orbit.pitch_rad - orbit.aim_up_rad),
                      heading_rotation(-orbit.aim_right_rad));
    shot.view.forward = glms_quat_rotatev(rotation, v3(0, 0, -1));
    shot.view.up = glms_quat_rotatev(rotation, V3_UP);
    return shot;
}

Shot shot_from(Shot shot, vec3s eye, float heading_rad, float pitch_rad) {
    versors rotation = camera_rotation(heading_rad, pitch_rad);
    shot.view = (View){eye, glms_quat_rotatev(rotation, v3(0, 0, -1)),
                       glms_quat_rotatev(rotation, V3_UP), glm_rad(FOV_DEG), shot.view.clearance_m};
    shot.see_through = false;
    return shot;
}

Shot shot_from_side(const Sim *sim, Shot shot) {
    const Ball *ball = &sim->balls[shot.ball];
    float leash_m = fmaxf(sim->tuning.leash_d, 4) * 2 * ball->radius_m;
    float distance_m = SIDE_DISTANCE_LEASHES * leash_m;
    vec3s centre = pose_blend(ball->previous, ball->pose, fminf(shot.blend, 1)).position;
    vec3s middle = glms_vec3_lerp(centre, shot.view.eye, 0.5f);
    versors rotation =
        camera_rotation(ball->camera.heading_rad + GLM_PI_2f, glm_rad(SIDE_PITCH_DEG));
    vec3s forward = glms_quat_rotatev(rotation, v3(0, 0, -1));
    shot.view =
        (View){v3_along(middle, forward, -distance_m), forward, glms_quat_rotatev(rotation, V3_UP),
               glm_rad(FOV_DEG), SIDE_CUT_SHARE * distance_m};
    shot.see_through = true;
    return shot;
}
