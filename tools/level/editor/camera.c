// How the editor aims the viewer's lens, which circles a point on the ground.
#include "editor/editor.h"

static const float PITCH_DEG = 50, STEEPEST_START_DEG = 74, START_DISTANCE_D = 34,
                   AHEAD_SHARE = 0.15f, GRID_SHARE = 0.025f;
static const float FRAMED_SHARE = 0.3f;

// Where scenery hides the ball, it looks down more steeply, and comes in under any ceiling.
void camera_reset(Editor *editor) {
    const Sim *sim = editor->viewer.sim;
    float ball_m = editing_ball_m(&editor->editing), heading_rad = sim->level->ball.heading_rad;
    Lens *lens = &editor->viewer.lens;
    *lens = (Lens){.heading_rad = heading_rad,
                   .pitch_rad = glm_rad(PITCH_DEG),
                   .distance_m = START_DISTANCE_D * ball_m};
    lens->focus =
        v3_along(sim->start, heading_forward(heading_rad), AHEAD_SHARE * lens->distance_m);
    vec3s from = v3_along(sim->start, V3_UP, ball_m);
    for (int tries = 0; tries < 12 && physics_cast(sim->physics, from, lens_eye(lens), 0,
                                                   (Filter){.layers = PHYSICS_SCENERY}, &(Hit){0});
         tries++) {
        lens->distance_m *= 0.9f;
        lens->pitch_rad = fminf(lens->pitch_rad + glm_rad(5), glm_rad(STEEPEST_START_DEG));
    }
}

void camera_frame(Editor *editor, Bounds bounds) {
    Lens *lens = &editor->viewer.lens;
    if (bounds.min.x > bounds.max.x)
        return;
    lens->focus = bounds_centre(bounds);
    lens->distance_m = fmaxf(glms_vec3_norm(bounds_size(bounds)) / FRAMED_SHARE / 2,
                             8 * editing_ball_m(&editor->editing));
}

Ray camera_ray(const Editor *editor, vec2s at) {
    const Viewer *viewer = &editor->viewer;
    float aspect = viewer_aspect(viewer);
    View view = lens_view(&viewer->lens, aspect);
    float slope = tanf(view.vertical_fov_rad / 2);
    vec2s share = glms_vec2_div(at, viewer->panels.size);
    vec3s way = v3_along(v3_along(view.forward, glms_vec3_cross(view.forward, view.up),
                                  slope * aspect * (2 * share.x - 1)),
                         view.up, slope * (1 - 2 * share.y));
    // From the near plane, so that a roof that is cut away is not met.
    return (Ray){v3_along(view.eye, way, view_near_m(view, aspect)), glms_vec3_normalize(way)};
}

// What is under the pointer stays there.
void camera_zoom(Editor *editor, float notches) {
    Lens *lens = &editor->viewer.lens;
    Pointed pointed;
    bool has_point =
        things_surface(&editor->editing.things, camera_ray(editor, editor->viewer.panels.pointer),
                       false, false, &pointed);
    float old_m = lens->distance_m;
    lens_zoom(lens, notches);
    if (has_point)
        lens->focus = glms_vec3_lerp(pointed.point, lens->focus, lens->distance_m / old_m);
}

float camera_grid_m(const Editor *editor) {
    float wanted_m =
        GRID_SHARE * editor->viewer.lens.distance_m / (float)editor->viewer.level->scale;
    return (float)editor->viewer.level->scale * viewer_round_step_m(wanted_m);
}
