// The viewer's camera.
#include "sim/camera.h"
#include "viewer.h"

static const struct {
    float fov_deg, heading_deg, straight_down_deg, steepest_deg;
    float elbow_room;       // round what it frames
    float zoom_a_notch;     // a share of its distance
    float start_distance_d; // in a level, by the ball
    float clearance;        // a share of its distance
    float nearest_m, farthest_m;
} TUNING = {.fov_deg = 42,
            .heading_deg = -30,
            .straight_down_deg = 75,
            .steepest_deg = 89.9f,
            .elbow_room = 1.25f,
            .zoom_a_notch = 0.15f,
            .start_distance_d = 8,
            .clearance = 0.02f,
            .nearest_m = 1e-4f,
            .farthest_m = 1e7f};

static versors rotation_of(const Lens *lens) {
    return camera_rotation(lens->heading_rad, lens->pitch_rad);
}

static vec3s forward_of(const Lens *lens) {
    return glms_quat_rotatev(rotation_of(lens), v3(0, 0, -1));
}

static Lens framing(Bounds box, float heading_rad, float pitch_rad, float aspect) {
    Lens lens = {.focus = bounds_centre(box), heading_rad, .pitch_rad = pitch_rad};
    lens.distance_m = posing_distance_m(box, rotation_of(&lens), glm_rad(TUNING.fov_deg), aspect);
    return lens;
}

Lens lens_around(Bounds box, float aspect) {
    Lens lens = framing(box, glm_rad(TUNING.heading_deg), posing_pitch_rad(box), aspect);
    lens.distance_m *= TUNING.elbow_room;
    return lens;
}

Lens lens_at_start(const Sim *sim) {
    View view = shot_of_player(sim, 0, 1).view;
    float distance_m = TUNING.start_distance_d * (float)sim->balls[0].diameter_m;
    return (Lens){v3_along(view.eye, view.forward, distance_m), heading_of(view.forward),
                  asinf(-view.forward.y), distance_m, .flies = true};
}

Lens lens_over(const Sim *sim, float aspect) {
    const Ball *ball = &sim->balls[0];
    Bounds box = bounds_around(ball->pose.position, glms_vec3_broadcast(4 * ball->radius_m));
    LIST_EACH (prop, sim->props)
        box = bounds_merged(
            box, bounds_posed(sim->level->kinds.items[prop->placement.kind].drawn, prop->pose));
    Lens lens = framing(box, 0, glm_rad(TUNING.steepest_deg), aspect);
    lens.flies = lens.lifts_roof = true;
    lens.roof_y = box.max.y + ball->radius_m;
    return lens;
}

vec3s lens_eye(const Lens *lens) {
    return v3_along(lens->focus, forward_of(lens), -lens->distance_m);
}

View lens_view(const Lens *lens, float aspect) {
    View view = {lens_eye(lens), forward_of(lens), glms_quat_rotatev(rotation_of(lens), V3_UP),
                 glm_rad(TUNING.fov_deg), TUNING.clearance * lens->distance_m};
    // The near plane does the lifting.
    if (lens->lifts_roof && lens->pitch_rad > glm_rad(TUNING.straight_down_deg))
        view.clearance_m *= fmaxf((view.eye.y - lens->roof_y) / view_near_m(view, aspect), 1);
    return view;
}

void lens_turn(Lens *lens, vec2s right_down_rad) {
    vec3s eye = lens_eye(lens);
    float steepest_rad = glm_rad(TUNING.steepest_deg);
    lens->heading_rad -= right_down_rad.x;
    lens->pitch_rad = glm_clamp(lens->pitch_rad + right_down_rad.y, -steepest_rad, steepest_rad);
    if (lens->flies)
        lens->focus = v3_along(eye, forward_of(lens), lens->distance_m);
}

void lens_slide(Lens *lens, vec3s right_up_forward) {
    right_up_forward.z *= -1;
    lens->focus = v3_along(lens->focus, glms_quat_rotatev(rotation_of(lens), right_up_forward),
                           lens->distance_m);
}

void lens_zoom(Lens *lens, float notches) {
    lens->distance_m = glm_clamp(lens->distance_m * expf(-TUNING.zoom_a_notch * notches),
                                 TUNING.nearest_m, TUNING.farthest_m);
}
