// A stroke on the ground becomes a pattern, a scatter or a path.
#include "edit/adding.h"
#include "edit/changing.h"
#include "level/mesh/outline.h"

#include <string.h>

enum { SAMPLES = 128, MOST_COPIES = 400, MOST_LAYERS = 8, MOST_THROUGH = 32 };
enum { LEAST_SCATTERED = 3, MOST_SCATTERED = 200, MOST_CORNERS = 24, TRAIN_LENGTH = 4 };

static const struct {
    float gap;                      // from one copy to the next, in its own widths
    float least_gap_d;              // and in the ball's
    float cover;                    // the share of an area that scatter takes up
    float through_d;                // between the points that are kept of a curve
    float stack_gap, least_stacked; // of a pyramid: across, and up to the next layer
    float square_deg;               // within which a grid was meant to lie along the axes
    float wagon_m, train_ball_m, train_speed_d;
} TUNING = {.gap = 1.5f,
            .least_gap_d = 0.7f,
            .cover = 0.06f,
            .through_d = 2,
            .stack_gap = 1.02f,
            .least_stacked = 0.52f,
            .square_deg = 5,
            .wagon_m = 0.136f,
            .train_ball_m = 0.1f,
            .train_speed_d = 1.5f};

typedef struct {
    Editing *editing;
    const ChosenKind *kind;
    LengthStyle style;
    Polyline line;
    float y, gap_m;
} SketchPlan;

static SketchPlan sketch_of(Editing *editing, const ChosenKind *kind, GroundStroke stroke) {
    vec2s *points = memory_zeroed((size_t)stroke.count, sizeof *points);
    for (int i = 0; i < stroke.count; i++)
        points[i] = xz_of(stroke.items[i]);
    SketchPlan sketch = {editing,
                         kind,
                         editing_style(editing),
                         recognise_smoothed(points, stroke.count, SAMPLES),
                         stroke.items[0].y,
                         fmaxf(TUNING.gap * fmaxf(kind->size_m.x, kind->size_m.z),
                               TUNING.least_gap_d * editing_ball_m(editing))};
    free(points);
    return sketch;
}

static int count_along(const SketchPlan *sketch, float length_m, int least) {
    return (int)glm_clamp(roundf(length_m / sketch->gap_m), (float)least, MOST_COPIES);
}

static Snippet begin(const SketchPlan *sketch, vec2s at, float heading_rad) {
    return adding_begin(sketch->editing, sketch->kind, at_height(at, sketch->y), heading_rad);
}

// It cuts off where a hand ran past its start. Returns whether the ends met.
static bool close_in_place(Polyline *line) {
    vec2s first = line->points[0];
    float size = stroke_normalise(line->points, line->count);
    vec2s corner = glms_vec2_sub(first, glms_vec2_scale(line->points[0], size));
    bool is_closed = size > 0 && stroke_close(line);
    for (int i = 0; i < line->count; i++)
        line->points[i] = glms_vec2_muladds(line->points[i], size, corner);
    return is_closed;
}

static Snippet row_of(SketchPlan *sketch) {
    vec2s from = sketch->line.points[0], to = from;
    for (int i = 0; i < sketch->line.count; i++) {
        if (glms_vec2_distance2(sketch->line.points[i], from) > glms_vec2_distance2(to, from))
            to = sketch->line.points[i];
    }
    float length_m = glms_vec2_distance(from, to);
    int count = count_along(sketch, length_m + sketch->gap_m / 2, 2);
    Snippet entry = begin(sketch, from, heading_of(at_height(glms_vec2_sub(to, from), 0)));
    float step_m = fmaxf(length_m / (float)(count - 1), sketch->gap_m / TUNING.gap);
    snippet_add(&entry, ", \"row\": { \"count\": %d, \"step\": %s }", count,
                snippet_point(sketch->style, v3(0, 0, -step_m)).text);
    return entry;
}

static Snippet ring_of(SketchPlan *sketch) {
    close_in_place(&sketch->line);
    vec2s centre = recognise_box(&sketch->line).centre;
    float radius_m = 0;
    for (int i = 0; i < sketch->line.count; i++)
        radius_m += glms_vec2_distance(sketch->line.points[i], centre) / (float)sketch->line.count;
    radius_m = fmaxf(radius_m, sketch->gap_m / 2);
    Snippet entry = begin(sketch, centre, 0);
    snippet_add(&entry, ", \"ring\": { \"count\": %d, \"radius\": %s }",
                count_along(sketch, 2 * GLM_PIf * radius_m, 3),
                snippet_length(sketch->style, radius_m).text);
    return entry;
}

static Snippet grid_of(SketchPlan *sketch) {
    StrokeBox box = recognise_box(&sketch->line);
    sketch->gap_m = fmaxf(sketch->gap_m, sqrtf(box.size.x * box.size.y / MOST_COPIES));
    Snippet entry = begin(sketch, box.centre,
                          fabsf(box.turn_rad) < glm_rad(TUNING.square_deg) ? 0 : -box.turn_rad);
    snippet_add(&entry, ", \"grid\": { \"count\": [%d, 1, %d], \"step\": %s }",
                count_along(sketch, box.size.x, 2), count_along(sketch, box.size.y, 2),
                snippet_point(sketch->style, v3(sketch->gap_m, 0, sketch->gap_m)).text);
    return entry;
}

// How high a copy comes to rest on four that stand side by side, as a share of its height. A round
// one sinks between them.
static float stacked_share(const Kind *kind) {
    enum { STEPS = 50, HALVINGS = 8 };
    vec3s size = bounds_size(kind->bounds);
    Physics *physics = physics_create(kind->radius_m);
    ShapeId shape = physics_shape_create_rolling(physics, kind->convexes, kind->convex_count);
    for (int i = 0; i < 4; i++) {
        vec3s at = glms_vec3_mul(size, v3(TUNING.stack_gap * (i & 1 ? 0.5f : -0.5f), 0,
                                          TUNING.stack_gap * (i & 2 ? 0.5f : -0.5f)));
        physics_body_create(physics, &(BodyDef){pose_at(at), shape, PHYSICS_FIXED, i, 1});
    }
    float share = 1.01f, step = 1.0f / STEPS;
    for (int halvings = 0; halvings < HALVINGS && share > TUNING.least_stacked;) {
        bool is_clear =
            physics_clearance(physics, shape, pose_at(v3(0, (share - step) * size.y, 0)), 0,
                              (Filter){.layers = PHYSICS_FIXED}) >= 0;
        share -= is_clear ? step : 0;
        step /= is_clear ? 1 : 2;
        halvings += !is_clear;
    }
    physics_destroy(physics);
    return share;
}

// Each copy stands on the four below it.
static Snippet pyramid_of(SketchPlan *sketch) {
    close_in_place(&sketch->line);
    StrokeBox box = recognise_box(&sketch->line);
    vec3s step = glms_vec3_mul(
        sketch->kind->size_m,
        v3(TUNING.stack_gap, stacked_share(sketch->kind->model) + 0.002f, TUNING.stack_gap));
    float layers = sqrtf(box.size.x * box.size.y / 2) / fmaxf(step.x, step.z);
    Snippet entry = begin(sketch, box.centre, 0);
    snippet_add(
        &entry, ", \"pyramid\": { \"layers\": %d, \"step\": %s }",
        (int)glm_clamp(roundf(layers), 2, MOST_LAYERS),
        snippet_point((LengthStyle){sketch->style.scale, sketch->style.step_m / 10}, step).text);
    return entry;
}

static Polyline through_points(const SketchPlan *sketch, int least) {
    float count =
        recognise_length(&sketch->line) / TUNING.through_d / editing_ball_m(sketch->editing);
    return recognise_smoothed(sketch->line.points, sketch->line.count,
                              (int)glm_clamp(count, (float)least, MOST_THROUGH));
}

static Snippet trail_of(SketchPlan *sketch) {
    Polyline through = through_points(sketch, 6);
    Snippet entry = begin(sketch, through.points[0], 0);
    snippet_add(&entry, ", \"curve\": { \"count\": %d, \"through\": [",
                count_along(sketch, recognise_length(&through), 2));
    for (int i = 0; i < through.count; i++)
        snippet_add(&entry, "%s%s", i ? ", " : "",
                    snippet_point(sketch->style,
                                  at_height(glms_vec2_sub(through.points[i], through.points[0]), 0))
                        .text);
    snippet_add(&entry, "] }");
    return entry;
}

// As a visitor's drawing is tidied, and then with few enough corners to read, if those still make
// an outline. Returns their count.
static int outline_of(Polyline line, vec2s corners[DRAWING_MOST_POINTS]) {
    bool is_closed = close_in_place(&line);
    vec2s first = line.points[0];
    float size = stroke_normalise(line.points, line.count);
    vec2s origin = glms_vec2_sub(first, glms_vec2_scale(line.points[0], size));
    Drawing drawing;
    if (size == 0 || !stroke_outline(line, is_closed, &drawing))
        return 0;
    for (int every = 1 + (drawing.count - 1) / MOST_CORNERS;; every--) {
        int count = 0;
        for (int i = 0; i < drawing.count; i += every)
            corners[count++] = glms_vec2_muladds(
                (vec2s){{drawing.points[i][0], drawing.points[i][1]}}, size / DRAWING_SIDE, origin);
        if (every == 1 || !outline_meets_itself(corners, count))
            return count;
    }
}

static bool add_scatter(const SketchPlan *sketch) {
    vec2s corners[DRAWING_MOST_POINTS];
    int corner_count = outline_of(sketch->line, corners);
    const ChosenKind *kind = sketch->kind;
    double area_m2 = fabs(outline_area(corners, corner_count)),
           count = TUNING.cover * area_m2 /
                   fmax((double)kind->size_m.x * kind->size_m.z, sketch->gap_m * sketch->gap_m / 6);
    if (area_m2 < 2 * LEAST_SCATTERED * sketch->gap_m * sketch->gap_m)
        return editing_refuse(sketch->editing,
                              "That area is too small for these: draw a wider one");
    Snippet entry = snippet("{ \"kind\": %.1100s, \"count\": %d", snippet_text(kind->id).text,
                            (int)glm_clamp((float)count, LEAST_SCATTERED, MOST_SCATTERED));
    if (fabsf(kind->scale - 1) > 0.002f)
        snippet_add(&entry, ", \"scale\": %s", snippet_number(kind->scale).text);
    snippet_add(&entry, ", \"y\": %s, \"polygon\": %s }",
                snippet_length(sketch->style, sketch->y).text,
                snippet_xz_list(sketch->style, corners, corner_count).text);
    return adding_entry(sketch->editing, SOURCE_SCATTER, entry);
}

static bool erase(const SketchPlan *sketch) {
    vec2s corners[RECOGNISE_HULL_SIDES];
    recognise_hull(&sketch->line, glms_vec2_max(recognise_box(&sketch->line).size) / 20, corners);
    return changing_erase(sketch->editing, corners, COUNT_OF(corners));
}

static bool is_long_enough(const SketchPlan *sketch) {
    return recognise_length(&sketch->line) > editing_ball_m(sketch->editing) / 4 ||
           editing_refuse(sketch->editing, "Hold the button down, and draw on the ground");
}

bool sketching_add(Editing *editing, const ChosenKind *kind, GroundStroke stroke,
                   StrokeShape shape) {
    static Snippet (*const PATTERNS[])(SketchPlan *) = {[STROKE_LINE] = row_of,
                                                        [STROKE_CIRCLE] = ring_of,
                                                        [STROKE_RECTANGLE] = grid_of,
                                                        [STROKE_TRIANGLE] = pyramid_of,
                                                        [STROKE_CURVE] = trail_of};
    SketchPlan sketch = sketch_of(editing, kind, stroke);
    if (!is_long_enough(&sketch))
        return false;
    if (shape == STROKE_SCRIBBLE)
        return erase(&sketch);
    return shape == STROKE_LOOP ? add_scatter(&sketch)
                                : adding_finish(editing, kind, PATTERNS[shape](&sketch), true);
}

// A path of the same name would take the place of a base's.
Snippet sketching_path_name(Editing *editing, const char *stem) {
    const char *prefix = node_present(node_get(editing_root(editing), "base")) ? "new-" : "";
    for (int number = 1 + editing->build->level->circuits.count;; number++) {
        Snippet name = snippet("%s%s-%d", prefix, stem, number);
        if (!node_present(node_get(node_get(editing_root(editing), "paths"), name.text)))
            return name;
    }
}

static vec3s along_path(const SketchPlan *sketch, float share) {
    vec2s at = sketch->line.points[(int)(share * (float)(sketch->line.count - 1))];
    return at_height(at, things_ground_y(&sketch->editing->things, at_height(at, sketch->y)));
}

static Snippet path_of(SketchPlan *sketch) {
    bool loops = close_in_place(&sketch->line);
    Polyline through = through_points(sketch, loops ? 9 : 4);
    Snippet path = snippet("{ \"through\": [");
    for (int i = 0; i < through.count - loops; i++) {
        float y =
            things_ground_y(&sketch->editing->things, at_height(through.points[i], sketch->y));
        snippet_add(&path, "%s%s", i ? ", " : "",
                    snippet_point(sketch->style, at_height(through.points[i], y)).text);
    }
    snippet_add(&path, "]%s, \"on_ground\": true }", loops ? "" : ", \"loop\": false");
    return path;
}

static void add_train(const SketchPlan *sketch, const char *path) {
    float ball_m = editing_ball_m(sketch->editing), scale = ball_m / TUNING.train_ball_m;
    float step_share =
        fminf(TUNING.wagon_m * scale / recognise_length(&sketch->line), 1.0f / TRAIN_LENGTH);
    Polyline fine = recognise_smoothed(sketch->line.points, sketch->line.count, STROKE_MOST_POINTS);
    Snippet entry =
        snippet("{ \"kind\": [\"locomotive\", \"wagon\", \"wagon\", \"wagon\"], \"scale\": %.30s, "
                "\"curve\": { \"count\": %d, \"through\": [",
                snippet_number(scale / sketch->style.scale).text, TRAIN_LENGTH);
    for (int i = TRAIN_LENGTH - 1; i >= 0; i--) {
        float place = step_share * (float)(i * (fine.count - 1));
        vec2s at = glms_vec2_lerp(fine.points[(int)place], fine.points[(int)place + 1],
                                  place - floorf(place));
        snippet_add(&entry, "%s%s", snippet_point(sketch->style, at_height(at, sketch->y)).text,
                    i ? ", " : "");
    }
    snippet_add(&entry, "] }, \"follow\": \"%s\", \"speed\": %s }", path,
                snippet_length(sketch->style, TUNING.train_speed_d * ball_m).text);
    LIST_PUSH(sketch->editing->selection,
              editing_append(sketch->editing, SOURCE_PROPS, entry.text));
}

bool sketching_add_path(Editing *editing, const ChosenKind *kind, int count, GroundStroke stroke) {
    SketchPlan sketch = sketch_of(editing, kind ? kind : &(ChosenKind){.scale = 1}, stroke);
    if (!is_long_enough(&sketch))
        return false;
    Snippet name = sketching_path_name(editing, "path");
    json_text_set(&editing->json, editing_list(editing, SOURCE_PATHS), name.text,
                  path_of(&sketch).text);
    editing->selection.count = 0;
    if (!kind)
        add_train(&sketch, name.text);
    for (int i = 0; kind && i < count; i++) {
        Snippet entry =
            adding_begin(editing, kind, along_path(&sketch, (float)i / (float)count), 0);
        snippet_add(&entry, ", \"follow\": \"%s\" }", name.text);
        LIST_PUSH(editing->selection, editing_append(editing, SOURCE_PROPS, entry.text));
    }
    return editing_commit(editing, false);
}
