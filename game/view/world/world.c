#include "view/world/world.h"

#include "sim/rovers.h"
#include "sim/scenery.h"
#include "sim/sticking.h"
#include "view/world/auras.h"
#include "view/world/clips.h"
#include "view/world/rim.h"
#include "view/world/ripples.h"
#include "view/world/sight.h"

static const float EDGE_GLOW = 0.55f, SHADOW_R = 1.3f, ANY_REACH_M = 1e7f;
static const float HIDES_FROM_R = 0.6f, SIGHT_LINE_R = 0.35f, PUSHER_FROM_R = 3;

static const Color ELEMENT_TINTS[ELEMENT_COUNT] = {[ELEMENT_FIRE] = {255, 96, 32, 255},
                                                   [ELEMENT_ICE] = {160, 222, 255, 255},
                                                   [ELEMENT_EARTH] = {140, 98, 64, 255},
                                                   [ELEMENT_AIR] = {244, 240, 255, 255}};
static const float AIRY_CORE = 0.6f, SPIN_RAD_A_S = 2, BOB_R = 0.12f;

// A model that is the floor as well would take the whole room with it if it faded.
static bool is_also_the_floor(const Sim *sim, const Ball *ball, const Hit *hit) {
    Hit below;
    vec3s centre = ball->pose.position;
    return hit->island &&
           physics_cast(sim->physics, centre, v3(centre.x, sim->lowest_y - 1, centre.z), 0,
                        (Filter){.layers = PHYSICS_SCENERY}, &below) &&
           below.tag == hit->tag;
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
        if (is_also_the_floor(sim, ball, hit))
            continue;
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

static bool is_furniture(const Kind *kind) {
    vec3s size = bounds_size(kind->bounds);
    return kind->id && kind->solid && kind->feature.element != ELEMENT_ICE &&
           size.y > 0.05f * fmaxf(size.x, size.z);
}

// Clips run on the simulation's time, so a replay draws the same pictures.
static double time_of(const Sim *sim, const Shot *shot) {
    return (sim->tick - 1 + (double)shot->blend) / SIM_TICK_HZ;
}

// With its shadow. One with a rig may reach further, and the scene decides for that.
static bool rests_in_sight(const Scene *scene, const Kind *kind, Pose pose) {
    return scene_radius_px(scene, pose.position, SHADOW_R * kind->radius_m) > 0;
}

static bool may_reach_further(const Kind *kind) {
    return kind->rig && kind->figurine;
}

static float reach_of(const Kind *kind) {
    return may_reach_further(kind) ? ANY_REACH_M : SHADOW_R * kind->radius_m;
}

// A model that is round the point may be a whole room, floor and all.
static bool surrounds(const Kind *kind, Pose pose, vec3s point) {
    if (!kind->figurine)
        return false;
    Bounds box = bounds_posed(kind->drawn, pose);
    return glms_aabb_point((vec3s[]){box.min, box.max}, point);
}

static Layer scenery_layer(const World *world, const Sim *sim, const Shot *shot, int index) {
    if (!hides_ball(world, true, index))
        return LAYER_SCENERY;
    const Placement *piece = &sim->level->scenery.items[index];
    return surrounds(&sim->level->kinds.items[piece->kind], piece->pose,
                     sim->balls[shot->ball].pose.position)
               ? LAYER_PIERCED
               : LAYER_SEE_THROUGH;
}

// A gate, a hedge or a wall sinks out of sight as it goes. Returns whether any of it is left.
static bool lower_barrier(const Sim *sim, int piece, float blend, Pose *pose) {
    LIST_EACH (landmark, sim->landmarks) {
        if (landmark->piece != piece || landmark->feature.element == ELEMENT_ICE)
            continue;
        float gone = auras_yielded(sim, landmark, blend);
        pose->position.y -=
            gone *
            bounds_size(sim->level->kinds.items[sim->level->scenery.items[piece].kind].drawn).y;
        return gone < 1;
    }
    return true;
}

static void add_scenery(World *world, Scene *scene, const Sim *sim, const Shot *shot) {
    const Level *level = sim->level;
    const Ball *ball = &sim->balls[shot->ball];
    scene_set_peephole(scene,
                       pose_blend(ball->previous, ball->pose, fminf(shot->blend, 1)).position,
                       ball->radius_m);
    vec3s start = v3_along(sim->start, V3_UP, (float)level->ball.diameter_m / 2);
    place_tree_search(&world->scenery, scene);
    LIST_EACH (number, world->scenery.found) {
        int i = *number;
        const Placement *piece = &level->scenery.items[i];
        const Kind *kind = &level->kinds.items[piece->kind];
        if (scenery_is_taken(sim, piece))
            continue;
        // A floor's sphere is in sight from anywhere, and its box may not be.
        bool in_sight =
            rests_in_sight(scene, kind, piece->pose) &&
            (kind->id || scene_shows_box(scene, bounds_posed(kind->drawn, piece->pose)));
        bool casts_shadow = is_furniture(kind) && !surrounds(kind, piece->pose, start);
        if ((!in_sight && !may_reach_further(kind)) || (shot->is_the_suns && !casts_shadow))
            continue;
        Pose pose = piece->pose;
        if ((kind->feature.role == FEATURE_BARRIER || kind->feature.role == FEATURE_GATE) &&
            !lower_barrier(sim, i, shot->blend, &pose))
            continue;
        pose.position.y += footing_layer_lift_m(kind, ball);
        if (kind->has_water && !shot->is_the_suns)
            ripples_add(scene, kind, pose, ball->pose.position, 2 * ball->radius_m,
                        time_of(sim, shot));
        Figure figure = {pose, piece->kind, 1, piece->tint,
                         .layer = scenery_layer(world, sim, shot, i)};
        if (world->restyle && !world->restyle(world->restyle_context, false, i, &figure))
            continue;
        scene_add_playing(scene, &figure, i, time_of(sim, shot));
        if (in_sight && casts_shadow && !shot->is_the_suns)
            footing_add_shadow(&world->footings.items[i], scene, sim, kind, piece->pose);
    }
}

static Pose hovering(const Kind *kind, Pose pose, double now_s) {
    float turn_rad = (float)fmod(SPIN_RAD_A_S * now_s, 2 * GLM_PI);
    return pose_of(
        v3_along(pose.position, V3_UP, BOB_R * kind->radius_m * (1 + sinf(2 * turn_rad))),
        heading_rotation(turn_rad));
}

static void add_prop(World *world, Scene *scene, const Sim *sim, const Shot *shot, int index,
                     double limit_m3) {
    const Prop *prop = &sim->props.items[index];
    if (prop->state == PROP_STUCK || scenery_stands_for(sim, prop))
        return;
    const Kind *kind = sim_kind_of(sim, index);
    // A wanderer is somewhere along its stroll, and most are out of sight.
    const Rover *rover = rovers_find(sim, index);
    if (rover && rover->mode == ROVER_WANDERING && prop->state == PROP_DORMANT &&
        !scene_may_show(
            scene,
            bounds_including((Bounds){rover->stroll.from, rover->stroll.from}, rover->stroll.to),
            reach_of(kind)))
        return;
    Pose pose = prop->rover ? sim_prop_pose(sim, index, shot->blend) : prop->pose;
    bool in_sight = rests_in_sight(scene, kind, pose);
    if (!in_sight && !may_reach_further(kind))
        return;
    if (prop->state != PROP_DORMANT)
        pose = sim_prop_pose(sim, index, fminf(shot->blend, 1));
    if (kind->power)
        pose = hovering(kind, pose, time_of(sim, shot));
    Figure figure = {pose,
                     prop->placement.kind,
                     1,
                     prop->placement.tint,
                     kind->volume_m3 <= limit_m3 ? EDGE_GLOW : 0,
                     .layer = hides_ball(world, false, index) ? LAYER_SEE_THROUGH : LAYER_THINGS};
    if (world->restyle && !world->restyle(world->restyle_context, true, index, &figure))
        return;
    clips_add_prop(scene, sim, index, &figure, time_of(sim, shot));
    if (in_sight && !shot->is_the_suns)
        footing_add_shadow(&world->footings.items[sim->level->scenery.count + index], scene, sim,
                           kind, pose);
}

static void add_props(World *world, Scene *scene, const Sim *sim, const Shot *shot) {
    double limit_m3 = sticking_limit_m3(sim->rules, sim->balls[shot->ball].volume_m3);
    place_tree_search(&world->props, scene);
    LIST_EACH (index, world->props.found) {
        if (!sim->props.items[*index].has_moved)
            add_prop(world, scene, sim, shot, *index, limit_m3);
    }
    LIST_EACH (index, sim->moved)
        add_prop(world, scene, sim, shot, *index, limit_m3);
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
    Color tint = ball->element == ELEMENT_NEUTRAL ? kind_tint(scene_kind(scene, core), index)
                                                  : ELEMENT_TINTS[ball->element];
    float core_m = 2 * radius_m * heap->core_share * (ball->element == ELEMENT_AIR ? AIRY_CORE : 1);
    scene_add(scene,
              &(Figure){pose, core, core_m, tint, ball->element == ELEMENT_ICE, .layer = layer});
    Rim rim = rim_begin(shot->view.eye, pose.position, radius_m, core_m / 2);
    bool has_rim = layer == LAYER_THINGS && eye_r > PUSHER_FROM_R && !shot->is_the_suns;
    vec3s facing = rotate_back(pose.rotation, glms_vec3_normalize(to_eye));
    for (int i = 0; i < heap_rider_count(heap); i++) {
        const Rider *rider = heap_rider(heap, i);
        const Placement *placement = &sim->props.items[rider->prop].placement;
        if (!heap_shows(heap, rider, radius_m, facing, sim->tick))
            continue;
        float scale;
        Pose seat = sim_rider_pose(sim, ball, rider, shot->blend, &scale);
        Figure figure = {seat,  placement->kind,
                         scale, placement->tint,
                         0,     .layer = layer == LAYER_THINGS ? LAYER_HEAP : layer};
        clips_add_prop(scene, sim, rider->prop, &figure, time_of(sim, shot));
        if (has_rim)
            rim_take_in(&rim, scene, &figure);
    }
    if (has_rim)
        rim_add(&rim, scene);
    if (eye_r > PUSHER_FROM_R)
        acting_add_pusher(scene, sim, ball, pose.position, radius_m, shot);
    footing_add_ball_shadow(scene, sim, pose.position, radius_m);
}

static PlaceSphere sphere_of(const Level *level, const Placement *placement) {
    const Kind *kind = &level->kinds.items[placement->kind];
    return (PlaceSphere){placement->pose.position, reach_of(kind)};
}

static PlaceSphere sphere_of_scenery(const void *context, int number) {
    const Level *level = context;
    return sphere_of(level, &level->scenery.items[number]);
}

static PlaceSphere sphere_of_prop(const void *context, int number) {
    const Sim *sim = context;
    return sphere_of(sim->level, &sim->props.items[number].placement);
}

static void file_places(World *world, const Sim *sim) {
    if (!world->is_filed)
        place_tree_build(&world->scenery, sim->level->scenery.count, sphere_of_scenery, sim->level);
    if (!world->is_filed || world->filed_seed != sim->seed)
        place_tree_build(&world->props, sim->props.count, sphere_of_prop, sim);
    world->is_filed = true;
    world->filed_seed = sim->seed;
}

// The one that the eye is in, or else the nearest. A wall between the eye and the ball turns
// see-through, and so do the walls of what the ball can take; those then hide nothing.
static const Interior *closed_interior(const Sim *sim, const Shot *shot) {
    const Ball *ball = &sim->balls[shot->ball];
    const Interior *nearest = NULL;
    float least_m = INFINITY;
    LIST_EACH (interior, sim->level->interiors) {
        int prop = sim->assemblies[interior->assembly].prop;
        bool holds_eye = sight_is_in(interior, shot->view.eye);
        float away_m = holds_eye ? 0 : glms_vec3_distance(interior->frame.position, shot->view.eye);
        bool stands = prop == NO_PROP || (!sim->assemblies[interior->assembly].is_taken &&
                                          sim_kind_of(sim, prop)->volume_m3 >
                                              sticking_limit_m3(sim->rules, ball->volume_m3));
        if (stands && holds_eye == sight_is_in(interior, ball->pose.position) && away_m < least_m) {
            nearest = interior;
            least_m = away_m;
        }
    }
    return nearest;
}

void world_add(World *world, Scene *scene, const Sim *sim, const Shot *shot) {
    while (world->footings.count < sim->level->scenery.count + sim->props.count)
        LIST_PUSH(world->footings, (Footing){0});
    file_places(world, sim);
    const Interior *interior =
        shot->is_the_suns || world->sees_outside ? NULL : closed_interior(sim, shot);
    if (interior)
        scene_set_interior(scene, interior);
    if (sim->level->haze && !shot->is_the_suns)
        scene_draw_sky(scene);
    find_hiders(world, sim, shot);
    add_scenery(world, scene, sim, shot);
    add_props(world, scene, sim, shot);
    if (!shot->is_the_suns)
        branding_add_posters(scene_branding(scene), sim, shot->view.eye, shot->ball);
    for (int i = 0; i < SIM_MAX_BALLS; i++) {
        if (sim->balls[i].present)
            add_ball(scene, sim, i, shot);
    }
}

void world_destroy(World *world) {
    LIST_FREE(world->footings);
    LIST_FREE(world->hiders);
    place_tree_destroy(&world->scenery);
    place_tree_destroy(&world->props);
    *world = (World){0};
}
