#include "render/world.h"

#include "sim/camera.h"
#include "sim/sticking.h"

enum { ORBIT_STEPS = 200 };

static const float FOV_DEG = 42, SQUEEZED_FOV_DEG = 60, BOUND_FOV_DEG = 75;
static const float SHADOW_LIFT_M = 0.0045f; // clears rugs and floorboards that are only drawn
static const float EDGE_GLOW = 0.55f;
static const float HIDES_FROM_R = 0.6f, SIGHT_LINE_R = 0.35f;

Shot world_player_shot(const Sim *sim, int index, float blend) {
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
    return (Shot){view, blend, index, !camera->bound};
}

Shot world_orbit_shot(const Sim *sim, Shot shot, Orbit orbit) {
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

static void find_hiders(World *world, const Sim *sim, const Shot *shot) {
    const Ball *ball = &sim->balls[shot->ball];
    world->hiders.count = 0;
    vec3s to_eye = glms_vec3_sub(shot->view.eye, ball->pose.position);
    if (!shot->see_through || glms_vec3_norm(to_eye) < 2 * ball->radius_m)
        return;
    vec3s near_side =
        glms_vec3_add(ball->pose.position, glms_vec3_scale_as(to_eye, 1.2f * ball->radius_m));
    Hits hits =
        physics_cast_all(sim->physics, shot->view.eye, near_side, SIGHT_LINE_R * ball->radius_m,
                         (Filter){.layers = PHYSICS_SOLID | PHYSICS_LOOSE});
    LIST_EACH (hit, hits) {
        if (hit->layer == PHYSICS_SCENERY ||
            sim_kind_of(sim, hit->tag)->radius_m > HIDES_FROM_R * ball->radius_m)
            LIST_PUSH(world->hiders, *hit);
    }
}

static bool hides_ball(const World *world, bool scenery, int tag) {
    LIST_EACH (hit, world->hiders) {
        if (hit->tag == tag && scenery == (hit->layer == PHYSICS_SCENERY))
            return true;
    }
    return false;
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
static void add_shadow(Scene *scene, const Sim *sim, const Kind *kind, Pose pose,
                       Footing *footing) {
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
    scene_add_shadow(scene, lying_on(footing, heading_of(along), SHADOW_LIFT_M),
                     glms_vec2_scale(half_size, is_boxy ? 1 : 0.9f), is_boxy ? 0.1f : 1, strength);
}

static bool is_furniture(const Kind *kind) {
    vec3s size = bounds_size(kind->bounds);
    return kind->id && kind->solid && size.y > 0.05f * fmaxf(size.x, size.z);
}

static void add_scenery(World *world, Scene *scene, const Sim *sim) {
    for (int i = 0; i < sim->level->scenery.count; i++) {
        const Placement *piece = &sim->level->scenery.items[i];
        const Kind *kind = &sim->level->kinds.items[piece->kind];
        if (scene_radius_px(scene, piece->pose.position, 1.3f * kind->radius_m) == 0)
            continue;
        Layer layer = hides_ball(world, true, i) ? LAYER_SEE_THROUGH : LAYER_SCENERY;
        scene_add(scene, &(Figure){piece->pose, piece->kind, 1, piece->tint, 0, layer});
        if (is_furniture(kind))
            add_shadow(scene, sim, kind, piece->pose, &world->footings.items[i]);
    }
}

static void add_props(World *world, Scene *scene, const Sim *sim, const Shot *shot) {
    double limit_m3 = sticking_limit_m3(sim->rules, sim->balls[shot->ball].volume_m3);
    Footing *footings = world->footings.items + sim->level->scenery.count;
    for (int i = 0; i < sim->props.count; i++) {
        const Prop *prop = &sim->props.items[i];
        const Kind *kind = sim_kind_of(sim, i);
        if (prop->state == PROP_STUCK ||
            scene_radius_px(scene, prop->pose.position, 1.3f * kind->radius_m) == 0)
            continue;
        Pose pose = sim_prop_pose(sim, i, fminf(shot->blend, 1));
        scene_add(scene, &(Figure){pose, prop->home.kind, 1, prop->home.tint,
                                   kind->volume_m3 <= limit_m3 ? EDGE_GLOW : 0,
                                   hides_ball(world, false, i) ? LAYER_SEE_THROUGH : LAYER_THINGS});
        add_shadow(scene, sim, kind, pose, &footings[i]);
    }
}

static void add_ball(Scene *scene, const Sim *sim, int index, const Shot *shot) {
    const Ball *ball = &sim->balls[index];
    const Heap *heap = &ball->heap;
    float blend = fminf(shot->blend, 1),
          radius_m = glm_lerp(ball->previous_radius_m, ball->radius_m, blend);
    Pose pose = pose_blend(ball->previous, ball->pose, blend);
    vec3s to_eye = glms_vec3_sub(shot->view.eye, pose.position);
    float eye_r = glms_vec3_norm(to_eye) / radius_m;
    Layer layer = eye_r < 1.8f && shot->see_through ? LAYER_SEE_THROUGH : LAYER_THINGS;
    int core = scene_ball_model(scene);
    scene_add(scene, &(Figure){pose, core, 2 * radius_m * heap->core_share,
                               kind_tint(scene_kind(scene, core), index), 0, layer});

    vec3s facing = rotate_back(pose.rotation, glms_vec3_normalize(to_eye));
    for (int i = 0; i < heap_rider_count(heap); i++) {
        const Rider *rider = heap_rider(heap, i);
        const Placement *home = &sim->props.items[rider->prop].home;

        if (heap_shows(heap, rider, radius_m, facing, sim->tick))
            scene_add(scene, &(Figure){pose_combine(pose, heap_pose(heap, rider, radius_m,
                                                                    sim->tick - 1 + shot->blend)),
                                       home->kind, 1, home->tint, 0, layer});
    }

    Footing footing = {0};
    find_footing(sim, pose.position, 8 * radius_m, &footing);
    float strength = 1.5f * (1 - (pose.position.y - footing.point.y) / (8 * radius_m));
    if (footing.found)
        scene_add_shadow(scene, lying_on(&footing, 0, SHADOW_LIFT_M),
                         (vec2s){{0.8f * radius_m, 0.8f * radius_m}}, 1, strength);
}

void world_add(World *world, Scene *scene, const Sim *sim, const Shot *shot) {
    while (world->footings.count < sim->level->scenery.count + sim->props.count)
        LIST_PUSH(world->footings, (Footing){0});
    find_hiders(world, sim, shot);
    add_scenery(world, scene, sim);
    add_props(world, scene, sim, shot);
    for (int i = 0; i < SIM_MAX_BALLS; i++) {
        if (sim->balls[i].present)
            add_ball(scene, sim, i, shot);
    }
}

void world_destroy(World *world) {
    LIST_FREE(world->footings);
    LIST_FREE(world->hiders);
}
