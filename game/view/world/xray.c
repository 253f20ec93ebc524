#include "view/world/xray.h"

#include "gfx/lines.h"
#include "sim/ball.h"

enum { MOST_COLLIDER_LINES = 6000 };

static const float REACH_D = 7, NORMAL_D = 0.4f, CONTACT_D = 0.05f;

const XrayInk XRAY_INKS[XRAY_INK_COUNT] = {
    [DEBUG_AWAKE] = {"awake", {0, 255, 60, 90}},
    [DEBUG_DORMANT] = {"dormant", {90, 160, 255, 60}},
    [DEBUG_STANDING] = {"dormant, in Bullet's world", {255, 140, 0, 90}},
    [DEBUG_SCENERY] = {"scenery", {195, 195, 205, 55}},
    [DEBUG_CORE] = {"ball's core", {255, 255, 255, 130}},
    [DEBUG_LUMP] = {"ball's lumps", {255, 240, 0, 30}},
    [XRAY_CONTACT] = {"contact and its normal", {255, 50, 50, 255}},
    [XRAY_SWEEP] = {"camera's sweep", {0, 240, 255, 200}},
    [XRAY_BLOCKED] = {"leash that it cannot use", {255, 60, 255, 200}},
};

struct Xray {
    Debug *debug;
    Lines *lines;
};

Xray *xray_create(Error *error) {
    Lines *lines = lines_create(error);
    if (!lines)
        return NULL;
    Xray *xray = memory_zeroed(1, sizeof *xray);
    *xray = (Xray){debug_create(), lines};
    return xray;
}

void xray_destroy(Xray *xray) {
    if (!xray)
        return;
    debug_destroy(xray->debug);
    lines_destroy(xray->lines);
    free(xray);
}

static void add_contact(Lines *lines, const Hit *hit, float diameter_m) {
    Color color = XRAY_INKS[XRAY_CONTACT].color;
    lines_add_circle(lines, hit->point, hit->normal, CONTACT_D * diameter_m, color);
    lines_add(lines, hit->point, v3_along(hit->point, hit->normal, NORMAL_D * diameter_m), color);
}

// The camera keeps no record of its casts, so the last one is made again.
static void add_leash(Lines *lines, const Sim *sim, const Ball *ball) {
    const Camera *camera = &ball->camera;
    float diameter_m = 2 * ball->radius_m, pitch_rad = camera->pitch_rad + camera->lift_rad;
    vec3s back = v3_along(glms_vec3_scale(heading_forward(camera->heading_rad), -cosf(pitch_rad)),
                          V3_UP, sinf(pitch_rad));
    vec3s start = v3_along(camera->pose.position, back, -camera->distance_m);
    vec3s end = v3_along(start, back, sim->tuning.leash_d * diameter_m);
    lines_add(lines, start, camera->pose.position, XRAY_INKS[XRAY_SWEEP].color);

    Filter solids = ball_blockers(sim, ball, PHYSICS_SOLID);
    solids.wider_than_m = sim->tuning.camera_slender_d * diameter_m;
    Hit hit;
    bool blocked = physics_cast(sim->physics, start, end, camera->clearance_m, solids, &hit);
    vec3s stop = blocked ? v3_along(start, back, hit.distance_m) : end;
    lines_add(lines, camera->pose.position, stop, XRAY_INKS[XRAY_SWEEP].color);
    if (!blocked)
        return;
    lines_add(lines, stop, end, XRAY_INKS[XRAY_BLOCKED].color);
    add_contact(lines, &hit, 2 * diameter_m);
}

static void add_sweep(Lines *lines, const Sim *sim, const Ball *ball) {
    const Camera *camera = &ball->camera;
    Color color = XRAY_INKS[XRAY_SWEEP].color;
    lines_add_sphere(lines, camera->pose.position, camera->clearance_m, color);
    if (!camera->bound) {
        add_leash(lines, sim, ball);
        return;
    }
    vec3s carrier = camera->bound_prop == NO_PROP
                        ? ball->pose.position
                        : sim_prop_pose(sim, camera->bound_prop, 1).position;
    lines_add(lines, carrier, camera->pose.position, color);
}

void xray_draw(Xray *xray, const Scene *scene, const Sim *sim, const Shot *shot, bool with_sweep) {
    const Ball *ball = &sim->balls[shot->ball];
    float diameter_m = 2 * ball->radius_m;
    DebugLines outline = debug_outline(xray->debug, sim->physics, ball->pose.position,
                                       REACH_D * diameter_m, MOST_COLLIDER_LINES);
    // Backward, so that the ball and what is nearest to it end up on top.
    for (int i = outline.count - 1; i >= 0; i--) {
        const DebugLine *line = &outline.items[i];
        lines_add(xray->lines, line->from, line->to, XRAY_INKS[line->role].color);
    }
    Hits contacts = physics_contacts(sim->physics);
    LIST_EACH (contact, contacts)
        add_contact(xray->lines, contact, diameter_m);
    if (with_sweep)
        add_sweep(xray->lines, sim, ball);
    lines_draw(xray->lines, scene_view_projection(scene), shot->view.eye);
}
