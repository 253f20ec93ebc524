// Draws a level's kinds in 3D. Between scene_begin and scene_finish it takes any number of figures,
// drops those out of sight, hidden or under a few pixels, picks each one's level of detail, and
// draws all copies of a mesh in one call.
#pragma once

#include "gfx/view.h"
#include "level/animation/animator.h"
#include "level/level.h"
#include "view/world/branding.h"
#include "view/world/models.h"

typedef struct Scene Scene;

// In the order of drawing. Shadows fall on the scenery alone.
typedef enum {
    LAYER_SCENERY,
    LAYER_PIERCED, // a figurine of the level's scenery, see-through only at the peephole
    LAYER_HEAP,    // things that are partly sunk in a ball
    LAYER_THINGS,
    LAYER_SEE_THROUGH,
    LAYER_COUNT
} Layer;

// As assets/ball.json has them.
typedef enum { PARTICLE_SPARK, PARTICLE_PUFF, PARTICLE_CHIP, PARTICLE_SHAPE_COUNT } ParticleShape;

typedef struct {
    Pose pose;
    int model; // a kind's index in the level, or scene_ball_model()
    float scale;
    Color tint;
    float edge_glow; // 0..1
    Layer layer;
    float wash; // 0..1, toward the colour of scene_set_wash_color
} Figure;

// Needs a current OpenGL context. The level must outlive the scene; with none, it waits for
// scene_take_models. Returns NULL on failure.
Scene *scene_create(const Level *level, Error *error);
void scene_destroy(Scene *scene);

// Keeps the shaders, which are slow to build. The old level may already be gone. On failure nothing
// can be drawn until a call succeeds.
bool scene_change_level(Scene *scene, const Level *level, Error *error);

// The same, with models that have been built elsewhere. It leaves them zeroed.
bool scene_take_models(Scene *scene, const Level *level, Models *models, Error *error);

int scene_ball_model(const Scene *scene);
int scene_pusher_model(const Scene *scene);
int scene_host_model(const Scene *scene);
int scene_hat_model(const Scene *scene, int hat);
int scene_particle_model(const Scene *scene, ParticleShape shape);
Branding *scene_branding(const Scene *scene); // NULL where the level has no logo
const Kind *scene_kind(const Scene *scene, int model);

#define SCENE_EXACT INFINITY // everything in the view at its finest, hidden or not
// Under 1, kinds and shadows are drawn as if they were that much smaller on the screen.
void scene_set_detail(Scene *scene, float detail);

// Of whole pictures, and not of what is drawn over one. Starts zeroed.
typedef struct {
    float glare, sepia; // 0..1
    float haze_m;       // things this far off have half faded into the background; 0 for none
} Grade;

void scene_set_grade(Scene *scene, Grade grade);

// Has whole pictures skip what is hidden, and use sprites freely. That is for a software
// rasteriser: on a graphics card it would only wait, and it needs a picture that is not
// multisampled.
void scene_spare_triangles(Scene *scene, bool spares);
// Builds the shaders that take a sun's shadows, which are too slow in software.
bool scene_allow_sun_shadows(Scene *scene, Error *error);

// `depths` is a texture of what the sun sees through `view_projection`; 0 for no shadows.
void scene_set_sun_shadows(Scene *scene, unsigned depths, mat4s view_projection, float texel_m);

// For parts that are "live". The caller keeps the texture; 0 leaves them their own colour.
void scene_set_live_picture(Scene *scene, unsigned texture);

// The radius in pixels of the largest figure with such a part, in the last whole picture.
float scene_live_px(const Scene *scene);

// Clears the viewport to `background`, or draws over what is there where that is NULL.
void scene_begin(Scene *scene, View view, Viewport viewport, const Color *background);

// Adds to the picture that another scene has finished, among its things.
void scene_begin_within(Scene *scene, const Scene *drawn);
// After scene_begin, in a picture with no haze.
void scene_set_wash_color(Scene *scene, Color color);

// Both go straight after scene_begin, in this order. See sight.h for the first.
void scene_set_interior(Scene *scene, const Interior *interior);
void scene_draw_sky(Scene *scene);

mat4s scene_view_projection(const Scene *scene);

// The radius of a sphere on the screen, in pixels; 0 where it is out of sight or too small to draw.
float scene_radius_px(const Scene *scene, vec3s centre, float radius_m);

// Whether any sphere with its centre in the box, and at most this radius, could be drawn.
bool scene_may_show(const Scene *scene, Bounds centres, float radius_m);
// Whatever its size.
bool scene_shows_box(const Scene *scene, Bounds box);
// Whether it has a rig, and is large enough on the screen for that to be used.
bool scene_animates(const Scene *scene, const Figure *figure);

// A kind with a rig is shown at the first moment of its own clips.
void scene_add(Scene *scene, const Figure *figure);

// The same, playing its own clips. Copies with different numbers are out of step.
void scene_add_playing(Scene *scene, const Figure *figure, int copy, double now_s);

// The same, as `animator` has it. That is read at once, and ignored for a kind with no rig.
void scene_add_animated(Scene *scene, const Figure *figure, const Animator *animator, double now_s);

// The ball that LAYER_PIERCED lets the eye see.
void scene_set_peephole(Scene *scene, vec3s centre, float radius_m);

// A quick test, before the work of placing one.
bool scene_shows_shadow_of(const Scene *scene, vec3s centre, float radius_m);
// A patch of shade in the pose's XZ plane; `roundness` runs from a rectangle (0) to an oval (1).
void scene_add_shadow(Scene *scene, Pose pose, vec2s half_size, float roundness, float strength);

// Returns the number of triangles drawn.
int scene_finish(Scene *scene);

// One model alone, filling the viewport, seen from the front and a little above.
int scene_draw_portrait(Scene *scene, int model, Color tint, float heading_rad, Viewport viewport);
