// The chart's map: the level from above, with -Z at the top.
#include "offscreen_canvas.h"
#include "sim/sticking.h"

enum { OUTLINE_POINTS = 24, MANY_MARKS = 150 };

static const Color VOID = {222, 230, 238, 255}, FLOOR = {247, 243, 233, 255},
                   WALL = {166, 152, 132, 255}, BALL = {60, 200, 70, 255};

// Something overhead that hides more of the map than this is a ceiling, and is left out.
static const float CEILING_SHARE = 0.25f, WALL_D = 0.15f;

typedef struct {
    const OffscreenCanvas *offscreen;
    Rect area;
    Bounds shown;
    float px_per_m;
} Map;

// One convex piece of scenery, or a prop. A shell's triangle is a hull of its corners.
typedef struct {
    Convex convex;
    float order;
    int prop;
    float whole_m2; // of a triangle: about what its island covers
} MapLayer;

typedef LIST(MapLayer) Layers;

static vec2s project(const Map *map, vec3s point) {
    vec3s offset = glms_vec3_sub(point, bounds_centre(map->shown));
    return xy(map->area.x + map->area.width / 2 + offset.x * map->px_per_m,
              map->area.y + map->area.height / 2 + offset.z * map->px_per_m);
}

static vec3s farthest_point(const Convex *convex, vec3s direction) {
    vec3s own = rotate_back(convex->pose.rotation, direction), half = convex->half_size;
    vec3s point = v3(copysignf(half.x, own.x), copysignf(half.y, own.y), copysignf(half.z, own.z));
    if (convex->type == CONVEX_SPHERE)
        point = glms_vec3_scale(own, half.x);
    if (convex->type == CONVEX_CYLINDER)
        point = v3_along(glms_vec3_scale_as(v3_flat(own), half.x), V3_UP, point.y);
    for (int i = 0; convex->type == CONVEX_HULL && i < convex->point_count; i++) {
        if (i == 0 || glms_vec3_dot(convex->points[i], own) > glms_vec3_dot(point, own))
            point = convex->points[i];
    }
    return pose_apply(convex->pose, point);
}

static Bounds bounds_of(const Convex *convex) {
    Bounds bounds = bounds_empty();
    for (int side = 0; side < 6; side++) {
        vec3s direction = V3_ZERO;
        direction.raw[side / 2] = side % 2 ? 1 : -1;
        bounds = bounds_including(bounds, farthest_point(convex, direction));
    }
    return bounds;
}

static void draw_convex(const Map *map, const Convex *convex, Color color) {
    vec2s outline[OUTLINE_POINTS];
    int count = 0;
    for (int i = 0; i < OUTLINE_POINTS; i++) {
        vec3s direction = heading_forward(2 * GLM_PIf * (i + 0.5f) / OUTLINE_POINTS);
        outline[count] = project(map, farthest_point(convex, direction));
        count += count == 0 || !glms_vec2_eqv(outline[count], outline[count - 1]);
    }
    canvas_polygon(map->offscreen->canvas, outline, count, color);
}

static Convex placed(Convex convex, Pose pose) {
    convex.pose = pose_combine(pose, convex.pose);
    return convex;
}

static int by_order(const void *left, const void *right) {
    const MapLayer *a = left, *b = right;
    return a->order != b->order ? (a->order > b->order ? 1 : -1) : a->prop - b->prop;
}

static void sort(Layers layers) {
    if (layers.count > 1)
        qsort(layers.items, (size_t)layers.count, sizeof(MapLayer), by_order);
}

// An upright triangle covers nothing from above, so it is given some thickness.
static void add_shell(Layers *layers, const Shell *shell, Pose pose, float wall_m, Arena *arena) {
    for (int i = 0; i < shell->triangle_count; i++) {
        vec3s *points = arena_alloc(arena, 6, sizeof *points);
        for (int corner = 0; corner < 3; corner++)
            points[corner] = pose_apply(pose, shell->points[shell->triangles[i].corners[corner]]);
        vec3s front = glms_vec3_normalize(glms_vec3_cross(glms_vec3_sub(points[1], points[0]),
                                                          glms_vec3_sub(points[2], points[0])));
        for (int corner = 0; corner < 3; corner++)
            points[3 + corner] = v3_along(points[corner], v3_flat(front), -wall_m);
        Convex convex = {pose_at(V3_ZERO), CONVEX_HULL, .points = points, .point_count = 6};
        float width_m = shell->island_widths_m[shell->triangles[i].island];
        LIST_PUSH(*layers, (MapLayer){convex, farthest_point(&convex, V3_UP).y, layers->count,
                                      width_m * width_m});
    }
}

// Lowest first.
static Layers list_scenery(const Level *level, Arena *arena) {
    Layers layers = {0};
    LIST_EACH (piece, level->scenery) {
        const Kind *kind = &level->kinds.items[piece->kind];
        if (kind->shell)
            add_shell(&layers, kind->shell, piece->pose, WALL_D * (float)level->ball.diameter_m,
                      arena);
        for (int i = 0; kind->solid && !kind->shell && i < kind->convex_count; i++) {
            Convex convex = placed(kind->convexes[i], piece->pose);
            LIST_PUSH(layers,
                      (MapLayer){convex, farthest_point(&convex, V3_UP).y, layers.count, 0});
        }
    }
    sort(layers);
    return layers;
}

// The props and the start, with the scenery round them, but not all of a vast empty floor.
static Map frame(const OffscreenCanvas *offscreen, Rect area, Layers scenery) {
    const Sim *sim = offscreen->findings->sim;
    Bounds used =
        bounds_around(sim->balls[0].pose.position, glms_vec3_broadcast(2 * sim->balls[0].radius_m));
    LIST_EACH (prop, sim->props)
        used = bounds_merged(used, physics_body_bounds(sim->physics, prop->body));
    Bounds most = bounds_grown(
        used, fmaxf(0.3f * glms_vec3_max(bounds_size(used)), 16 * sim->balls[0].radius_m));
    Bounds all = used;
    LIST_EACH (layer, scenery)
        all = bounds_merged(all, bounds_of(&layer->convex));
    Bounds shown = {glms_vec3_maxv(all.min, most.min), glms_vec3_minv(all.max, most.max)};
    vec3s size = bounds_size(shown);
    return (Map){offscreen, area, shown,
                 fminf((area.width - 80) / size.x, (area.height - 100) / size.z)};
}

// Higher is darker, and what the ball can pass under is see-through.
static void draw_scenery(const Map *map, Layers scenery) {
    const Level *level = map->offscreen->findings->sim->level;
    float ball_m = (float)level->ball.diameter_m;
    vec3s shown = bounds_size(map->shown);
    LIST_EACH (layer, scenery) {
        Bounds bounds = bounds_of(&layer->convex);
        vec3s size = bounds_size(bounds);
        float height_m = fmaxf(bounds.max.y - level->ball.at.y, 0);
        Color color =
            offscreen_canvas_blend(FLOOR, WALL, sqrtf(height_m / (height_m + 4 * ball_m)));
        bool overhead = bounds.min.y > level->ball.at.y + ball_m;
        color.a = overhead ? 110 : 255;
        if (!overhead ||
            fmaxf(size.x * size.z, layer->whole_m2) < CEILING_SHARE * shown.x * shown.z)
            draw_convex(map, &layer->convex, color);
    }
}

static double grid_step_m(const Map *map) {
    double least_m = 70 / map->px_per_m, step_m = pow(10, floor(log10(least_m)));
    return step_m * (least_m > 5 * step_m ? 10 : least_m > 2 * step_m ? 5 : 2);
}

// Its numbers are the file's coordinates.
static void draw_grid(const Map *map) {
    const Color line = {44, 47, 62, 20};
    Rect area = map->area;
    double step_m = grid_step_m(map);
    vec3s centre = bounds_centre(map->shown);
    int reach = (int)(fmaxf(area.width, area.height) / map->px_per_m / step_m);
    for (int i = -reach; i <= reach; i++) {
        double x = (round(centre.x / step_m) + i) * step_m,
               z = (round(centre.z / step_m) + i) * step_m;
        vec2s at = project(map, v3((float)x, 0, (float)z));
        if (at.x > area.x + 60 && at.x < area.x + area.width - 30) {
            offscreen_canvas_box(map->offscreen, (Rect){roundf(at.x), area.y + 22, 1, area.height},
                                 line);
            offscreen_canvas_text(map->offscreen, xy(at.x, area.y + 12),
                                  (TextStyle){12, INKS.faint, ALIGN_CENTRE, 0}, phrase("x %g", x));
        }
        if (at.y > area.y + 40 && at.y < area.y + area.height - 40) {
            offscreen_canvas_box(map->offscreen, (Rect){area.x, roundf(at.y), area.width, 1}, line);
            offscreen_canvas_text(map->offscreen, xy(area.x + 4, at.y - 8),
                                  (TextStyle){12, INKS.faint, ALIGN_LEFT, 0}, phrase("z %g", z));
        }
    }
    Rect bar = {area.x + 16, area.y + area.height - 20, (float)step_m * map->px_per_m, 4};
    offscreen_canvas_box(map->offscreen, bar, INKS.ink);
    offscreen_canvas_text(map->offscreen, xy(bar.x + bar.width + 8, bar.y + 2),
                          (TextStyle){14, INKS.ink, ALIGN_LEFT, 0}, phrase("%g m", step_m));
}

static Color prop_color(const OffscreenCanvas *offscreen, int prop) {
    const Findings *findings = offscreen->findings;
    const PropStory *story = &findings->proof.ascent.props.items[prop];
    if (!story->taken_m)
        return INKS.never;
    double sticks_m =
        sticking_diameter_for(findings->sim->rules, sim_kind_of(findings->sim, prop)->volume_m3);
    // A proof that did not look everywhere finds distant props later than a player could.
    return offscreen_canvas_size_color(
        offscreen, fmax(findings->proof.ascent.saw_all ? story->first_found_m : 0, sticks_m));
}

// Largest first, so that none is hidden. One that would be a speck is a dot.
static void draw_props(const Map *map) {
    const Sim *sim = map->offscreen->findings->sim;
    Layers layers = {0};
    for (int prop = 0; prop < sim->props.count; prop++)
        LIST_PUSH(layers, (MapLayer){.order = -sim_kind_of(sim, prop)->radius_m, .prop = prop});
    sort(layers);
    float dot = glm_clamp(80 / sqrtf(sim->props.count + 1), 1.2f, 5);
    LIST_EACH (layer, layers) {
        const Kind *kind = sim_kind_of(sim, layer->prop);
        Pose pose = sim->props.items[layer->prop].pose;
        Color color = prop_color(map->offscreen, layer->prop);
        canvas_disc(map->offscreen->canvas, project(map, pose.position), dot, color);
        for (int i = 0; i < kind->convex_count && kind->radius_m * map->px_per_m > dot + 1; i++) {
            Convex convex = placed(kind->convexes[i], pose);
            draw_convex(map, &convex, color);
        }
    }
    LIST_FREE(layers);
}

static void draw_flag(const OffscreenCanvas *offscreen, Flaw flaw, vec2s at, float radius) {
    static const struct {
        const Color *color;
        int corners, stride; // a stride of 2 round a square makes a cross
        float turn;
    } FLAGS[FLAW_COUNT] = {
        {&INKS.ink, 12, 1, 0},   {&INKS.bad, 4, 2, 0.125f},      {&INKS.bad, 4, 2, 0},
        {&INKS.floats, 3, 1, 0}, {&INKS.overlaps, 4, 1, 0.125f}, {&INKS.overlaps, 4, 1, 0},
    };
    int corners = FLAGS[flaw].corners;
    for (int i = 0; i < corners / FLAGS[flaw].stride; i++) {
        vec2s ends[2];
        for (int end = 0; end < 2; end++) {
            float turns = FLAGS[flaw].turn + (float)(i + end * FLAGS[flaw].stride) / corners;
            ends[end] = glms_vec2_add(at, glms_vec2_rotate(xy(0, -radius), 2 * GLM_PIf * turns));
        }
        offscreen_canvas_line(offscreen, ends[0], ends[1],
                              fmaxf(radius / (flaw == FLAW_TOO_BIG ? 9 : 4), 0.8f),
                              *FLAGS[flaw].color);
    }
}

static void flag_prop(const Map *map, Flaw flaw, int prop) {
    const Findings *findings = map->offscreen->findings;
    float radius = glm_clamp(11 * sqrtf((float)MANY_MARKS / findings->flawed[flaw]), 2.5f, 11);
    draw_flag(map->offscreen, flaw, project(map, findings->sim->props.items[prop].pose.position),
              radius);
}

static void draw_flags(const Map *map) {
    const Findings *findings = map->offscreen->findings;
    for (int prop = 0; prop < findings->sim->props.count; prop++) {
        Flaw flaw;
        if (findings_never_had(findings, prop, &flaw))
            flag_prop(map, flaw, prop);
    }
    LIST_EACH (fault, findings->faults.list) {
        if (fault->prop != NO_PROP)
            flag_prop(map, flaw_of_fault(fault), fault->prop);
    }
}

static void draw_start(const OffscreenCanvas *offscreen, vec2s at, float radius,
                       float heading_rad) {
    vec3s ahead = heading_forward(heading_rad), right = heading_right(heading_rad);
    vec2s tip[3];
    for (int i = 0; i < 3; i++) {
        vec3s point =
            v3_along(glms_vec3_scale(ahead, radius + (i == 1 ? 16 : 4)), right, 7.0f * (i - 1));
        tip[i] = xy(at.x + point.x, at.y + point.z);
    }
    canvas_polygon(offscreen->canvas, tip, COUNT_OF(tip), INKS.ink);
    canvas_disc(offscreen->canvas, at, radius + 2, INKS.ink);
    canvas_disc(offscreen->canvas, at, radius, BALL);
}

void map_draw(const OffscreenCanvas *offscreen, Rect area) {
    const Level *level = offscreen->findings->sim->level;
    Arena arena = {0};
    Layers scenery = list_scenery(level, &arena);
    Map map = frame(offscreen, area, scenery);
    offscreen_canvas_box(offscreen, area, VOID);
    draw_scenery(&map, scenery);
    draw_grid(&map);
    draw_props(&map);
    draw_flags(&map);
    vec2s start = project(&map, level->ball.at);
    float radius = fmaxf((float)level->ball.diameter_m / 2 * map.px_per_m, 6);
    draw_start(offscreen, start, radius, level->ball.heading_rad);
    const Fault *fault = findings_ball_fault(offscreen->findings);
    if (fault)
        draw_flag(offscreen, flaw_of_fault(fault), start, 1.5f * radius + 8);
    LIST_FREE(scenery);
    arena_destroy(&arena);
}

void map_draw_legend(const OffscreenCanvas *offscreen, Rect area) {
    static const char *const NAMES[FLAW_COUNT] = {"too big",  "out of reach", "outgrown",
                                                  "floating", "in scenery",   "in a prop"};
    enum { RAMP_X = 150, RAMP_WIDTH = 400, TICKS = 4 };
    TextStyle style = {14, INKS.ink, ALIGN_LEFT, 0};
    float y = area.y + 26;
    offscreen_canvas_text(offscreen, xy(area.x, y), style, phrase("Had from a ball of"));
    double start_m = offscreen->findings->sim->balls[0].diameter_m;
    for (int x = 0; x <= RAMP_WIDTH; x++) {
        double size_m =
            start_m * pow(offscreen_canvas_top_size_m(offscreen) / start_m, (double)x / RAMP_WIDTH);
        offscreen_canvas_box(offscreen, (Rect){area.x + RAMP_X + x, y - 8, 1, 16},
                             offscreen_canvas_size_color(offscreen, size_m));
        if (x % (RAMP_WIDTH / TICKS) == 0)
            offscreen_canvas_text(offscreen, xy(area.x + RAMP_X + x, y + 20),
                                  (TextStyle){12, INKS.ink, ALIGN_CENTRE, 0},
                                  phrase("%.3g m", size_m));
    }
    float x = area.x + RAMP_X + RAMP_WIDTH + 40;
    canvas_disc(offscreen->canvas, xy(x, y), 6, INKS.never);
    offscreen_canvas_text(offscreen, xy(x + 14, y), style, phrase("never had"));
    draw_start(offscreen, xy(x + 120, y), 6, -GLM_PI_2f);
    offscreen_canvas_text(offscreen, xy(x + 150, y), style, phrase("start"));
    offscreen_canvas_box(offscreen, (Rect){x + 210, y - 8, 16, 16}, WALL);
    offscreen_canvas_text(offscreen, xy(x + 234, y), style, phrase("scenery; darker is higher"));
    for (Flaw flaw = 0; flaw < FLAW_COUNT; flaw++) {
        vec2s at = xy(area.x + 10 + area.width * flaw / FLAW_COUNT, area.y + 86);
        int count = offscreen->findings->flawed[flaw];
        draw_flag(offscreen, flaw, at, 10);
        style.color = count ? INKS.ink : INKS.faint;
        offscreen_canvas_text(offscreen, xy(at.x + 18, at.y), style,
                              phrase("%d %s", count, NAMES[flaw]));
    }
}
