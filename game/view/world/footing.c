#include "view/world/footing.h"

#include "sim/outcome.h"

static const float EXACT_LAYERS_TO_M = 12, THICKEST_LAYER_M = 0.03f, FLAT_SHARE = 0.01f;

// From a large ball's camera, the depth buffer cannot tell millimetres apart.
static float layer_stretch(const Ball *ball) {
    return fmaxf(2 * ball->radius_m / EXACT_LAYERS_TO_M, 1);
}

float footing_lift_m(const Sim *sim) {
    const Ball *ball = sim_leader(sim);
    return fminf(0.0045f, ball->radius_m / 20) * layer_stretch(ball);
}

float footing_layer_lift_m(const Kind *kind, const Ball *ball) {
    vec3s size = bounds_size(kind->drawn);
    bool is_layer = !kind->id && !kind->solid && !kind->patch && size.y < THICKEST_LAYER_M &&
                    size.y < FLAT_SHARE * fmaxf(size.x, size.z);
    return is_layer ? size.y / 2 * (layer_stretch(ball) - 1) : 0;
}

static void find_footing(const Sim *sim, vec3s from, float depth_m, Footing *footing) {
    if (footing->known && glms_vec3_eqv(footing->from, from))
        return;
    Hit hit = {0};
    bool found = physics_cast(sim->physics, from, v3_along(from, V3_UP, -depth_m), 0,
                              (Filter){.layers = PHYSICS_SCENERY}, &hit);
    *footing = (Footing){from, hit.point, hit.normal, true, found && hit.normal.y > 0.5f};
}

static Pose lying_on(const Footing *footing, float heading_rad, float lift_m) {
    return pose_of(v3_along(footing->point, footing->normal, lift_m),
                   glms_quat_mul(slope_rotation(footing->normal), heading_rotation(heading_rad)));
}

// The patch follows the kind's box as seen from above, and fades as the kind leaves the ground.
void footing_add_shadow(Footing *footing, Scene *scene, const Sim *sim, const Kind *kind,
                        Pose pose) {
    if (!scene_shows_shadow_of(scene, pose.position, kind->radius_m))
        return;
    vec3s size = bounds_size(kind->bounds);
    Bounds posed = bounds_posed(kind->bounds, pose);
    vec3s base = bounds_centre(posed);
    base.y = posed.min.y - 0.001f; // just below itself, since it may be scenery
    float fade_m = 0.8f * glms_vec3_max(size);
    find_footing(sim, base, fade_m, footing);
    if (!footing->found)
        return;

    mat3s axes = glms_quat_mat3(pose.rotation);
    vec3s longest = V3_ZERO;
    for (int i = 0; i < 3; i++) {
        axes.col[i] = glms_vec3_scale(v3_flat(axes.col[i]), size.raw[i] / 2);
        longest = glms_vec3_norm2(axes.col[i]) > glms_vec3_norm2(longest) ? axes.col[i] : longest;
    }
    vec3s along = glms_vec3_normalize(longest), across = v3(-along.z, 0, along.x);
    vec2s half_size = {{0, 0}};
    for (int i = 0; i < 3; i++) {
        half_size.x += fabsf(glms_vec3_dot(axes.col[i], across));
        half_size.y += fabsf(glms_vec3_dot(axes.col[i], along));
    }
    bool is_boxy = kind->convexes[0].type == CONVEX_BOX;
    float strength = 1 - fmaxf(base.y - footing->point.y, 0) / fade_m;
    scene_add_shadow(scene, lying_on(footing, heading_of(along), footing_lift_m(sim)),
                     glms_vec2_scale(half_size, is_boxy ? 1 : 0.9f), is_boxy ? 0.1f : 1, strength);
}

void footing_add_ball_shadow(Scene *scene, const Sim *sim, vec3s centre, float radius_m) {
    Footing footing = {0};
    find_footing(sim, centre, 8 * radius_m, &footing);
    float strength = 1.5f * (1 - (centre.y - footing.point.y) / (8 * radius_m));
    if (footing.found)
        scene_add_shadow(scene, lying_on(&footing, 0, footing_lift_m(sim)),
                         (vec2s){{0.8f * radius_m, 0.8f * radius_m}}, 1, strength);
}
