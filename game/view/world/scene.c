#include "view/world/scene.h"

#include "view/world/internal.h"
#include "view/world/sky.h"

#include <stdio.h>
#include <string.h>

static const float SMALLEST_SHADOW_PX = 8, THINNEST_SHADOW_PX = 2, SEE_THROUGH_OPACITY = 0.3f;

// Under these radii, at full detail, a thing is a sprite. One with a label, or that is sunk in a
// ball, must be tiny; one with a rig stops moving.
static const struct {
    float small_px, large_px, hazy_px, rigged_px, tiny_px;
} SPRITES = {.small_px = 12, .large_px = 22, .hazy_px = 30, .rigged_px = 10, .tiny_px = 4};
static const float TERRAIN_DETAIL = 0.35f; // it is seen at a slant
static const float MOST_HAZE = 0.55f, HAZE_STEPS = 12;
static const float FULL_SIZE_FROM = 1.5f; // of the least size that is drawn

static const vec3s GLOW = {{0.09f, 0.05f, -0.06f}}; // a milestone warms the light

static const double OVERLAY_DEPTH = 0.02;
static const float DEPTH_TO_SPARE = 1e-6f; // keeps what is infinitely far inside the range

_Static_assert((int)FIGURINE_DETAIL_LEVELS == (int)MESH_DETAIL_LEVELS, "batches serve both");

bool scene_change_level(Scene *scene, const Level *level, Error *error) {
    models_destroy(&scene->models);
    Models models;
    bool built = models_build(&models, level, error);
    if (!built)
        models_destroy(&models);
    return built && scene_take_models(scene, level, &models, error);
}

bool scene_take_models(Scene *scene, const Level *level, Models *models, Error *error) {
    models_destroy(&scene->models);
    scene->models = *models;
    *models = (Models){0};
    models_upload(&scene->models, level);
    palettes_destroy(&scene->palettes);
    scene->palettes = (Palettes){0};
    scene->level = level;
    scene->live_px = 0;
    branding_destroy(scene->branding);
    scene->branding = NULL;
    if (level->logo.image.rgba && !(scene->branding = branding_create(level, error)))
        return false;
    if (!figurines_load(&scene->figurines, level, &scene->instances, error))
        return false;
    palettes_init(&scene->palettes, &scene->models.set);
    for (int size = 0; size < SPRITE_SIZE_COUNT; size++)
        sprites_use(&scene->sprites[size], &scene->models.set);
    LIST_RESERVE(scene->batch_ends, batch_count(scene));
    scene->batch_ends.count = batch_count(scene);
    return true;
}

static bool build_programs(Scene *scene, Error *error) {
    for (int shader = 0; shader < PART_SHADERS; shader++) {
        char defines[80];
        snprintf(defines, sizeof defines, "%s%s%s",
                 shader & PART_TEXTURED ? "#define TEXTURED\n" : "",
                 shader & PART_RIGGED ? "#define RIGGED\n" : "",
                 scene->instances.takes_sun_shadows ? "#define SUN_SHADOWS\n" : "");
        gpu_delete_program(scene->programs[shader]);
        scene->programs[shader] = gpu_program_with("scene", defines, "figure", error);
        if (!scene->programs[shader])
            return false;
    }
    return true;
}

bool scene_allow_sun_shadows(Scene *scene, Error *error) {
    scene->instances.takes_sun_shadows = true;
    return build_programs(scene, error) &&
           figurines_load(&scene->figurines, scene->level, &scene->instances, error);
}

Scene *scene_create(const Level *level, Error *error) {
    Scene *scene = memory_zeroed(1, sizeof *scene);
    instances_init(&scene->instances);
    if (!build_programs(scene, error) || !shadows_init(&scene->shadows, error) ||
        !flats_init(&scene->flats, error) ||
        !sprites_init(&scene->sprites[SPRITES_SMALL], SPRITES_SMALL, error) ||
        !sprites_init(&scene->sprites[SPRITES_LARGE], SPRITES_LARGE, error) ||
        (level && !scene_change_level(scene, level, error))) {
        scene_destroy(scene);
        return NULL;
    }
    scene->world_detail = 1;
    return scene;
}

void scene_destroy(Scene *scene) {
    if (!scene)
        return;
    models_destroy(&scene->models);
    for (int size = 0; size < SPRITE_SIZE_COUNT; size++)
        sprites_destroy(&scene->sprites[size]);
    occlusion_destroy(&scene->occlusion);
    shadows_destroy(&scene->shadows);
    flats_destroy(&scene->flats);
    branding_destroy(scene->branding);
    for (int shader = 0; shader < PART_SHADERS; shader++)
        gpu_delete_program(scene->programs[shader]);
    figurines_destroy(&scene->figurines);
    palettes_destroy(&scene->palettes);
    instances_destroy(&scene->instances);
    for (int layer = 0; layer < LAYER_COUNT; layer++)
        LIST_FREE(scene->added[layer]);
    LIST_FREE(scene->chosen);
    LIST_FREE(scene->sorted);
    LIST_FREE(scene->batch_ends);
    free(scene);
}

int scene_ball_model(const Scene *scene) {
    return scene->models.set.models.count - 1;
}

int scene_pusher_model(const Scene *scene) {
    return scene_ball_model(scene) - 1;
}

int scene_host_model(const Scene *scene) {
    return scene_pusher_model(scene) - 1;
}

int scene_hat_model(const Scene *scene, int hat) {
    return scene_host_model(scene) - HAT_COUNT + hat;
}

int scene_particle_model(const Scene *scene, ParticleShape shape) {
    return scene_hat_model(scene, 0) - PARTICLE_SHAPE_COUNT + (int)shape;
}

Branding *scene_branding(const Scene *scene) {
    return scene->branding;
}

const Kind *scene_kind(const Scene *scene, int model) {
    return scene->models.set.models.items[model].kind;
}

// A change of every colour, made where each face is lit, so that it needs no pass of its own.
static mat4s grade_matrix(float glare, float sepia) {
    const vec3s brightness = v3(0.3f, 0.59f, 0.11f), paper = v3(0.93f, 0.8f, 0.6f),
                ink = v3(0.12f, 0.08f, 0.04f);
    mat4s matrix = glms_mat4_identity();
    for (int i = 0; i < 3; i++)
        matrix.col[i] = glms_vec4_scale(
            glms_vec4_lerp(matrix.col[i], glms_vec4(glms_vec3_scale(paper, brightness.raw[i]), 0),
                           sepia),
            1 + GLOW.raw[i] * glare);
    matrix.col[3] = glms_vec4(glms_vec3_scale(ink, sepia), 1);
    return matrix;
}

// With no far plane, a ball of 5 cm and the horizon can be in one picture.
static mat4s projection(float vertical_fov_rad, float aspect, float near_m) {
    mat4s matrix = glms_perspective(vertical_fov_rad, aspect, near_m, 2 * near_m);
    matrix.m22 = DEPTH_TO_SPARE - 1;
    matrix.m32 = (DEPTH_TO_SPARE - 2) * near_m;
    return matrix;
}

static void begin(Scene *scene, View view, Viewport viewport, const Color *background) {
    float aspect = (float)viewport.width / viewport.height;
    float near_m = view_near_m(view, aspect);
    scene->view = view;
    scene->viewport = viewport;
    scene->instances.view_projection =
        glms_mat4_mul(projection(view.vertical_fov_rad, aspect, near_m),
                      glms_look(V3_ZERO, view.forward, view.up));
    scene->instances.eye = view.eye;
    scene->instances.sun_view_projection = glms_translate(scene->sun_view_projection, view.eye);
    for (int layer = 0; layer < LAYER_COUNT; layer++)
        scene->added[layer].count = 0;
    palettes_clear(&scene->palettes);

    // Clearing part of the depth buffer is slow in software, so an overlay takes its very front.
    gpu_set_viewport(viewport, background ? 1 : OVERLAY_DEPTH);
    Grade grade = background ? scene->grade : (Grade){0};
    scene->instances.grade =
        glms_scale(grade_matrix(grade.glare, grade.sepia),
                   glms_vec3_sub(v3(1, 1, 1), background ? scene->level->mood.shade : V3_ZERO));
    scene->instances.is_sunlit = background != NULL;
    if (background) {
        scene->live_px = 0;
        scene->instances.sky = glms_vec3_divs(v3(background->r, background->g, background->b), 255);
    }
    scene->detail = background ? scene->world_detail : 1;
    scene->sight = sight_of(view.eye, scene->instances.view_projection,
                            viewport.height / (2 * tanf(view.vertical_fov_rad / 2)), grade.haze_m,
                            scene->detail == SCENE_EXACT);
}

void scene_begin(Scene *scene, View view, Viewport viewport, const Color *background) {
    begin(scene, view, viewport, background);
    if (background)
        gpu_clear(viewport, glms_mat4_mulv3(scene->instances.grade, scene->instances.sky, 1));
}

void scene_begin_within(Scene *scene, const Scene *drawn) {
    begin(scene, drawn->view, drawn->viewport, &drawn->level->sky);
    scene->instances.sky = drawn->instances.sky;
}

void scene_set_wash_color(Scene *scene, Color color) {
    scene->instances.sky = glms_vec3_divs(v3(color.r, color.g, color.b), 255);
}

void scene_set_interior(Scene *scene, const Interior *interior) {
    sight_set_interior(&scene->sight, interior);
}

void scene_draw_sky(Scene *scene) {
    if (scene->sight.is_indoors && !scene->sight.has_opening)
        return;
    sky_add(&scene->flats, &scene->view, (float)scene->viewport.width / scene->viewport.height,
            scene->level->sky, 4 * scene->view.clearance_m);
    flats_draw(&scene->flats, &scene->instances.view_projection, &scene->instances.grade);
}

void scene_set_detail(Scene *scene, float detail) {
    scene->world_detail = detail;
}

void scene_spare_triangles(Scene *scene, bool spares) {
    scene->spares_triangles = spares;
}

void scene_set_grade(Scene *scene, Grade grade) {
    scene->grade = grade;
}

void scene_set_sun_shadows(Scene *scene, unsigned depths, mat4s view_projection, float texel_m) {
    gpu_bind_texture(SUN_TEXTURE_UNIT, depths);
    scene->sun_view_projection = view_projection;
    scene->instances.sun_texel_m = depths ? texel_m : 0;
}

void scene_set_live_picture(Scene *scene, unsigned texture) {
    scene->live_picture = texture;
}

float scene_live_px(const Scene *scene) {
    return scene->live_px;
}

mat4s scene_view_projection(const Scene *scene) {
    return glms_translate(scene->instances.view_projection, glms_vec3_negate(scene->view.eye));
}

float scene_radius_px(const Scene *scene, vec3s centre, float radius_m) {
    float radius_px = sight_size_px(&scene->sight, centre, radius_m);
    return radius_px >= sight_least_px(&scene->sight, centre) &&
                   sight_holds(&scene->sight, (Bounds){centre, centre}, radius_m)
               ? radius_px
               : 0;
}

// An exact picture trusts no tree, so that the two can be compared.
bool scene_may_show(const Scene *scene, Bounds centres, float radius_m) {
    const Sight *sight = &scene->sight;
    vec3s nearest = glms_vec3_minv(glms_vec3_maxv(sight->eye, centres.min), centres.max);
    return sight->is_exact ||
           (sight_size_px(sight, nearest, radius_m) >= sight_least_px(sight, nearest) &&
            sight_holds(sight, centres, radius_m));
}

bool scene_shows_box(const Scene *scene, Bounds box) {
    return sight_holds(&scene->sight, box, 0);
}

// A bare part keeps its detail: only its finest mesh is trimmed against its neighbours. So do the
// ball and its pusher, where the eye rests.
static int detail_of(const Scene *scene, const Figure *figure) {
    const Kind *kind = scene_kind(scene, figure->model);
    float radius_px =
        sight_size_px(&scene->sight, figure->pose.position, kind->radius_m * figure->scale);
    if (kind->patch)
        return mesh_detail_for(radius_px * scene->detail *
                               (scene->spares_triangles ? TERRAIN_DETAIL : 1));
    if (!kind->id || figure->model >= scene_hat_model(scene, 0))
        return mesh_detail_for(radius_px);
    return mesh_detail_for(radius_px * scene->detail);
}

bool scene_animates(const Scene *scene, const Figure *figure) {
    const Kind *kind = scene_kind(scene, figure->model);
    return kind->rig && is_rigged(kind, detail_of(scene, figure));
}

static float haze_on(const Scene *scene, const Figure *figure) {
    float haze =
        scene_kind(scene, figure->model)->id ? sight_haze(&scene->sight, figure->pose.position) : 0;
    return MOST_HAZE * roundf(HAZE_STEPS * haze) / HAZE_STEPS; // steps keep the colours few
}

static SpriteSize sprite_for(const Scene *scene, const Figure *figure, float radius_px) {
    const Model *model = &scene->models.set.models.items[figure->model];
    if ((figure->layer != LAYER_THINGS && figure->layer != LAYER_HEAP) ||
        figure->model >= scene_particle_model(scene, 0))
        return SPRITES_NONE;
    radius_px *= scene->detail;
    if (model->is_labelled || model->kind->power || figure->layer == LAYER_HEAP ||
        !scene->spares_triangles || !scene->instances.is_sunlit)
        return radius_px < SPRITES.tiny_px ? SPRITES_SMALL : SPRITES_NONE;
    float haze = sight_haze(&scene->sight, figure->pose.position);
    float most_px = model->kind->rig ? glm_lerp(SPRITES.rigged_px, SPRITES.large_px, haze)
                                     : glm_lerp(SPRITES.large_px, SPRITES.hazy_px, sqrtf(haze));
    return radius_px >= most_px            ? SPRITES_NONE
           : radius_px >= SPRITES.small_px ? SPRITES_LARGE
                                           : SPRITES_SMALL;
}

// In the haze a thing dwindles to nothing before it is left out, so that it never pops.
static float dwindled(const Scene *scene, const Figure *figure, float radius_px) {
    if (scene->sight.haze_m == 0 || scene->sight.is_exact || figure->layer != LAYER_THINGS)
        return 1;
    float over = radius_px / sight_least_px(&scene->sight, figure->pose.position);
    return fminf(0.2f + 0.8f * (over - 1) / (FULL_SIZE_FROM - 1), 1);
}

// What is in sight goes by `posed`, and the detail by the size at rest, which does not flicker.
static void add(Scene *scene, const Figure *figure, Posed posed) {
    float radius_px = scene_radius_px(scene, figure->pose.position, posed.reach_m * figure->scale);
    if (radius_px == 0)
        return;
    if (scene->models.set.models.items[figure->model].is_live && scene->instances.is_sunlit)
        scene->live_px = fmaxf(scene->live_px, radius_px);
    if (figure->model == scene_ball_model(scene) && figure->layer != LAYER_SEE_THROUGH)
        branding_add_ball(scene->branding, figure->pose, figure->scale);
    int detail = detail_of(scene, figure);
    Added added = {{.position = glms_vec3_sub(figure->pose.position, scene->view.eye),
                    .scale = figure->scale * dwindled(scene, figure, radius_px),
                    .tint = figure->tint,
                    .first_joint = (float)posed.first_joint,
                    .haze = fmaxf(haze_on(scene, figure), figure->wash),
                    .batch = figure->model * MESH_DETAIL_LEVELS + detail},
                   sprite_for(scene, figure, radius_px),
                   .reach_m =
                       is_rigged(scene_kind(scene, figure->model), detail) ? posed.reach_m : 0};
    memcpy(added.instance.rotation, figure->pose.rotation.raw, sizeof added.instance.rotation);
    added.instance.tint.a = (uint8_t)(255 * figure->edge_glow);
    LIST_PUSH(scene->added[figure->layer], added);
}

void scene_add(Scene *scene, const Figure *figure) {
    scene_add_playing(scene, figure, 0, 0);
}

void scene_add_playing(Scene *scene, const Figure *figure, int copy, double now_s) {
    const Kind *kind = scene_kind(scene, figure->model);
    add(scene, figure,
        scene_animates(scene, figure)
            ? palettes_add_playing(&scene->palettes, figure->model, copy, now_s)
            : (Posed){.reach_m = kind->radius_m});
}

void scene_add_animated(Scene *scene, const Figure *figure, const Animator *animator,
                        double now_s) {
    if (scene_animates(scene, figure))
        add(scene, figure, palettes_add(&scene->palettes, figure->model, animator, now_s));
    else
        scene_add(scene, figure);
}

void scene_set_peephole(Scene *scene, vec3s centre, float radius_m) {
    scene->peephole = (Peephole){.centre = centre, .radius_m = radius_m};
}

// One that is seen nearly edge on is a line.
bool scene_shows_shadow_of(const Scene *scene, vec3s centre, float radius_m) {
    float radius_px = sight_size_px(&scene->sight, centre, 1.5f * radius_m) * scene->detail;
    float slant = (fabsf(scene->view.eye.y - centre.y) + radius_m) /
                  glms_vec3_distance(centre, scene->view.eye);
    return radius_px >= SMALLEST_SHADOW_PX && radius_px * slant >= THINNEST_SHADOW_PX;
}

void scene_add_shadow(Scene *scene, Pose pose, vec2s half_size, float roundness, float strength) {
    float radius_px = scene_radius_px(scene, pose.position, 1.3f * glms_vec2_norm(half_size));
    if (radius_px * scene->detail >= SMALLEST_SHADOW_PX && strength > 0)
        shadows_add(&scene->shadows,
                    pose_of(glms_vec3_sub(pose.position, scene->view.eye), pose.rotation),
                    half_size, roundness, strength);
}

int scene_finish(Scene *scene) {
    palettes_upload(&scene->palettes);
    gpu_test_depth(true);
    gpu_cull_backs(true);
    int triangles = batches_draw_all(scene, LAYER_SCENERY);
    scene->peephole.draws_hole = false;
    triangles += batches_draw_all(scene, LAYER_PIERCED);
    shadows_draw(&scene->shadows, &scene->instances.view_projection);
    // A software rasteriser can now fill these while this thread works through the rest.
    if (triangles > 0)
        gpu_flush();
    triangles += batches_draw_all(scene, LAYER_HEAP);
    bool culls =
        scene->spares_triangles && scene->instances.is_sunlit && scene->detail != SCENE_EXACT;
    triangles += (culls ? batches_draw_unhidden : batches_draw_all)(scene, LAYER_THINGS);
    for (int size = SPRITE_SIZE_COUNT - 1; size >= 0; size--)
        triangles += sprites_draw(&scene->sprites[size], &scene->instances);
    triangles +=
        flats_draw(&scene->flats, &scene->instances.view_projection, &scene->instances.grade);
    gpu_cull_backs(true);
    triangles += branding_draw(scene->branding, scene_view_projection(scene));

    gpu_blend_evenly(SEE_THROUGH_OPACITY);
    scene->peephole.draws_hole = true;
    triangles += batches_draw_all(scene, LAYER_PIERCED);
    triangles += batches_draw_all(scene, LAYER_SEE_THROUGH);
    gpu_blend(BLEND_OFF);
    gpu_cull_backs(false);
    gpu_test_depth(false);
    return triangles;
}

int scene_draw_portrait(Scene *scene, int model, Color tint, float heading_rad, Viewport viewport) {
    const Kind *kind = scene_kind(scene, model);
    vec3s size = bounds_size(kind->drawn);
    float radius_m = glms_vec3_norm(size) / 2, fov_rad = glm_rad(20);
    float pitch_rad =
        glm_rad(size.y < 0.3f * fminf(size.x, size.z) ? 48 : 26); // flat things show their tops
    View view = {.forward = v3(0, -sinf(pitch_rad), -cosf(pitch_rad)),
                 .up = V3_UP,
                 .vertical_fov_rad = fov_rad,
                 .clearance_m = radius_m};
    view.eye = glms_vec3_scale(view.forward, -radius_m / sinf(fov_rad / 2));
    Pose pose = pose_combine(pose_of(V3_ZERO, heading_rotation(heading_rad)),
                             pose_at(glms_vec3_negate(bounds_centre(kind->drawn))));
    scene_begin(scene, view, viewport, NULL);
    scene_add(scene, &(Figure){pose, model, 1, tint, 0, .layer = LAYER_THINGS});
    return scene_finish(scene);
}
