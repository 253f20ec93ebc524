// The viewer's 3D picture, and finding what is under the pointer in it.
#include "view/world/xray.h"
#include "viewer.h"

enum { MOST_COLLIDER_LINES = 20000, GRID_REACH = 8 };

static const float COLLIDER_REACH = 6; // in the lens's distances
static const Color STUDIO = {112, 120, 138, 255}, GRID = {140, 148, 165, 0},
                   DUSK = {20, 22, 34, 150}, RULER = {255, 214, 56, 140},
                   TINT = {255, 40, 150, 255};

static View draw_scene(Viewer *viewer, const RenderTarget *target) {
    View view = lens_view(&viewer->lens, viewer_aspect(viewer));
    scene_set_detail(viewer->scene, viewer->sim ? 1 : POSING_FULL_DETAIL);
    scene_begin(viewer->scene, view, (Viewport){0, 0, target->width, target->height},
                viewer->sim ? &viewer->level->sky : &STUDIO);
    scene_set_wash_color(viewer->scene, TINT);
    if (viewer->sim) {
        world_add(&viewer->world, viewer->scene, viewer->sim, &(Shot){.view = view, .blend = 1});
    } else {
        const Kind *kind = viewer_kind(viewer);
        Figure figure = {pose_at(kind->centre), viewer->kind, 1, kind_tint(kind, 0), 0,
                         .layer = LAYER_THINGS};
        scene_add_animated(viewer->scene, &figure, &viewer->deck.animator, viewer->deck.now_s);
    }
    viewer->triangles = scene_finish(viewer->scene);
    return view;
}

// From the depth of what is drawn, so it holds for bent skin and for parts with no collider too.
bool viewer_pick(Viewer *viewer, vec2s place, vec3s *point) {
    RenderTarget plain = {.width = viewer->target.width, .height = viewer->target.height};
    int x = (int)(place.x * (float)plain.width),
        y = plain.height - 1 - (int)(place.y * (float)plain.height);
    if (x < 0 || x >= plain.width || y < 0 || y >= plain.height)
        return false;
    View view = draw_scene(viewer, &plain);
    float depth = target_depth_at(x, y);
    // With the eye at the origin, so that no precision is lost far from the level's own.
    mat4s from_eye = glms_translate(scene_view_projection(viewer->scene), view.eye);
    vec4s seen = glms_mat4_mulv(glms_mat4_inv(from_eye),
                                (vec4s){{(2.0f * x + 1) / plain.width - 1,
                                         (2.0f * y + 1) / plain.height - 1, 2 * depth - 1, 1}});
    *point = v3_along(view.eye, glms_vec3(seen), 1 / seen.w);
    return depth < 1;
}

float viewer_round_step_m(float wanted_m) {
    float power = powf(10, floorf(log10f(wanted_m)));
    return power * (wanted_m >= 5 * power ? 5 : wanted_m >= 2 * power ? 2 : 1);
}

float viewer_grid_step_m(const Viewer *viewer) {
    return viewer_round_step_m(viewer_kind(viewer)->radius_m / 2);
}

static void add_grid(const Viewer *viewer) {
    const Kind *kind = viewer_kind(viewer);
    float step_m = viewer_grid_step_m(viewer), reach_m = GRID_REACH * step_m;
    vec3s middle = v3(roundf(kind->centre.x / step_m) * step_m, kind->centre.y + kind->drawn.min.y,
                      roundf(kind->centre.z / step_m) * step_m);
    for (int i = -GRID_REACH; i <= GRID_REACH; i++) {
        for (int along_x = 0; along_x < 2; along_x++) {
            vec3s along = v3(along_x, 0, !along_x);
            vec3s centre = v3_along(middle, v3(!along_x, 0, along_x), i * step_m);
            lines_add(viewer->lines, v3_along(centre, along, -reach_m),
                      v3_along(centre, along, reach_m), GRID);
        }
    }
}

// The picture is dimmed first, since the lines' colours are lost among a level's own.
static void add_colliders(const Viewer *viewer, vec3s eye) {
    canvas_begin(viewer->canvas, viewer->target.width, viewer->target.height, (vec2s){{1, 1}});
    canvas_panel(viewer->canvas, (Rect){-1, -1, viewer->target.width, viewer->target.height}, 0,
                 DUSK);
    canvas_flush(viewer->canvas);
    float reach_m = COLLIDER_REACH * viewer->lens.distance_m;
    DebugLines outline =
        viewer->sim
            ? debug_outline(viewer->debug, viewer->sim->physics, eye, reach_m, MOST_COLLIDER_LINES)
            : debug_outline(viewer->debug, viewer->kind_alone, viewer_kind(viewer)->centre,
                            2 * viewer_kind(viewer)->radius_m, MOST_COLLIDER_LINES);
    for (int i = outline.count - 1; i >= 0; i--) {
        const DebugLine *line = &outline.items[i];
        lines_add(viewer->lines, line->from, line->to,
                  XRAY_INKS[viewer->sim ? line->role : DEBUG_AWAKE].color);
    }
}

bool viewer_project(const Viewer *viewer, vec3s point, vec2s *at) {
    vec4s seen = glms_mat4_mulv(scene_view_projection(viewer->scene), glms_vec4(point, 1));
    *at = glms_vec2_mul(viewer->panels.size,
                        (vec2s){{(1 + seen.x / seen.w) / 2, (1 - seen.y / seen.w) / 2}});
    return fmaxf(fabsf(seen.x), fabsf(seen.y)) < seen.w;
}

void viewer_begin_picture(Viewer *viewer) {
    int width, height;
    window_size_in_pixels(&viewer->window, &width, &height);
    target_begin(&viewer->target, SDL_max(width, 1), SDL_max(height, 1));
    draw_scene(viewer, &viewer->target);
}

void viewer_finish_picture(Viewer *viewer) {
    View view = lens_view(&viewer->lens, viewer_aspect(viewer));
    if (viewer->shows_colliders)
        add_colliders(viewer, view.eye);
    else if (!viewer->sim)
        add_grid(viewer);
    if (viewer->ruler.count == 2)
        lines_add(viewer->lines, viewer->ruler.points[0], viewer->ruler.points[1], RULER);
    lines_draw(viewer->lines, scene_view_projection(viewer->scene), view.eye);
    target_finish(&viewer->target);
}
