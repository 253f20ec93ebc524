#include "view/world/passes.h"

enum {
    SUN_SIDE = 2048,
    TELEVISION_WIDTH = 224,
    TELEVISION_HEIGHT = 126,
    TELEVISION_TICKS = SIM_TICK_HZ / 12
};

static const vec3s TO_SUN = {{-0.48f, 0.78f, 0.40f}}; // as in figure.glsl
static const float SHADED_D = 14, AHEAD_SHARE = 0.5f, SUN_DISTANCES = 12, SIZE_STEP = 1.25f;
static const float TELEVISION_D = 2.8f, TELEVISION_DETAIL = 0.7f;

static void draw(World *world, Scene *scene, const Sim *sim, const Shot *shot, int width,
                 int height) {
    scene_begin(scene, shot->view, (Viewport){0, 0, width, height}, &sim->level->sky);
    world_add(world, scene, sim, shot);
    scene_finish(scene);
}

// It grows in steps and moves by whole texels, or the shadows' edges would crawl.
void passes_draw_sun(RenderPasses *passes, World *world, Scene *scene, const Sim *sim,
                     const Shot *shot) {
    const Ball *ball = &sim->balls[shot->ball];
    float half_m = powf(SIZE_STEP, ceilf(logf(SHADED_D * 2 * ball->radius_m) / logf(SIZE_STEP)));
    float texel_m = 2 * half_m / SUN_SIDE;
    vec3s middle = v3_along(ball->pose.position, v3_flat(shot->view.forward), AHEAD_SHARE * half_m);
    vec3s forward = glms_vec3_normalize(glms_vec3_negate(TO_SUN));
    vec3s right = glms_vec3_crossn(forward, V3_UP), up = glms_vec3_cross(right, forward);
    middle = v3_along(middle, right, -remainderf(glms_vec3_dot(middle, right), texel_m));
    middle = v3_along(middle, up, -remainderf(glms_vec3_dot(middle, up), texel_m));
    Shot suns = {.view = {v3_along(middle, forward, -SUN_DISTANCES * half_m), forward, up,
                          2 * atanf(1 / SUN_DISTANCES), SUN_DISTANCES * half_m / 2},
                 .blend = shot->blend,
                 .ball = shot->ball,
                 .is_the_suns = true};
    scene_set_sun_shadows(scene, 0, glms_mat4_identity(), 0);
    offscreen_begin(&passes->sun, SUN_SIDE, SUN_SIDE, false);
    draw(world, scene, sim, &suns, SUN_SIDE, SUN_SIDE);
    offscreen_end(&passes->sun);
    scene_set_sun_shadows(scene, passes->sun.depth, scene_view_projection(scene), texel_m);
}

void passes_draw_television(RenderPasses *passes, World *world, Scene *scene, const Sim *sim,
                            const Shot *shot) {
    if (passes->television.color && abs(sim->tick - passes->televised_tick) < TELEVISION_TICKS)
        return;
    passes->televised_tick = sim->tick;
    Shot front = shot_in_orbit(
        sim, *shot,
        (Orbit){sim->balls[shot->ball].camera.heading_rad + 2.2f, 0.3f, TELEVISION_D, 0, 0});
    scene_set_live_picture(scene, 0); // it cannot be read while it is drawn
    scene_set_detail(scene, TELEVISION_DETAIL);
    offscreen_begin(&passes->television, TELEVISION_WIDTH, TELEVISION_HEIGHT, true);
    draw(world, scene, sim, &front, TELEVISION_WIDTH, TELEVISION_HEIGHT);
    offscreen_end(&passes->television);
    scene_set_live_picture(scene, passes->television.color);
}

void passes_destroy(RenderPasses *passes) {
    offscreen_destroy(&passes->sun);
    offscreen_destroy(&passes->television);
}
