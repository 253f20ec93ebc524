#include "level/model/model_kind.h"

#include "core/json/writer.h"
#include "level/json/fields.h"
#include "level/model/collision_mesh.h"
#include "level/model/details.h"
#include "level/model/hollows.h"
#include "level/model/hull.h"
#include "level/model/rigging.h"
#include "platform/libc.h"

#include <string.h>

// A model that takes its size from its file is suspect past these.
static const struct {
    float prop_m, prop_balls, prop_goals, scenery_balls;
} SUSPECT = {.prop_m = 8, .prop_balls = 30, .prop_goals = 4, .scenery_balls = 1000};

static const float LEAST_SIZE_M = 0.0001f, SHELL_SLACK_D = 0.002f;

static vec3s read_stretch(Node node) {
    vec3s stretch = fields_number_or_vector(node, (Range){-1e6, 1e6}, 1);
    if (glms_vec3_min(glms_vec3_abs(stretch)) < 1e-9f)
        node_fail(node, "a stretch of 0 leaves nothing: use 1 to keep a side as it is");
    return stretch;
}

static bool shape_as_told(Baking *baking, Node definition, double scale) {
    vec3s stretch = read_stretch(node_get(definition, "stretch"));
    baking_transform(baking, glms_scale(glms_quat_mat4(fields_rotation(definition)), stretch));
    vec3s size = bounds_size(baking_bounds(baking));
    Node height = node_get(definition, "height");
    if (node_present(height) && size.y <= 1e-5f * glms_vec3_max(size))
        return node_fail(height, "%s is flat, so it has no height: size it with \"stretch\"",
                         baking->file->path);
    if (node_present(height))
        scale *= node_number(height, FIELD_SIZE, 1) / size.y;
    baking_transform(baking, glms_scale_make(glms_vec3_broadcast((float)scale)));
    Bounds bounds = baking_bounds(baking);
    if (fields_expect_in_world(definition, bounds.min) &&
        fields_expect_in_world(definition, bounds.max) &&
        glms_vec3_max(bounds_size(bounds)) < LEAST_SIZE_M)
        node_fail(definition, "%s is under 0.1 mm across: give it a size, such as \"height\": 0.1",
                  baking->file->path);
    return node_ok(definition);
}

// Leaves the casting about its centre of mass.
static bool measure(Baking *baking, Node definition, Arena *arena, Kind *kind) {
    // Far from the origin, a small model's faces would be lost in rounding.
    vec3s middle = bounds_centre(baking_bounds(baking));
    baking_transform(baking, glms_translate_make(glms_vec3_negate(middle)));
    Hull hull;
    if (!baking_hull(baking, &hull))
        return node_fail(definition, "%s is only a line: give it some width", baking->file->path);
    baking_transform(baking, glms_translate_make(glms_vec3_negate(hull.centre)));
    kind->centre = glms_vec3_add(middle, hull.centre);
    kind->volume_m3 = hull.volume_m3;
    kind->bounds = bounds_empty();
    for (int i = 0; i < hull.point_count; i++) {
        hull.points[i] = glms_vec3_sub(hull.points[i], hull.centre);
        kind->bounds = bounds_including(kind->bounds, hull.points[i]);
    }
    Convex convex = {.pose = pose_at(V3_ZERO),
                     .type = CONVEX_HULL,
                     .points =
                         arena_copy(arena, hull.points, (size_t)hull.point_count, sizeof(vec3s)),
                     .point_count = hull.point_count};
    kind->convexes = arena_copy(arena, &convex, 1, sizeof convex);
    kind->convex_count = 1;
    kind->collider_points = hull.point_count;
    kind->drawn = kind->bounds;
    kind->radius_m =
        glms_vec3_norm(glms_vec3_maxv(kind->drawn.max, glms_vec3_negate(kind->drawn.min)));
    return true;
}

bool model_kind_read(ModelCache *cache, Node definition, double scale, Kind *kind) {
    CachedModel *model = model_cache_open(cache, node_get(definition, "model"));
    if (!model)
        return false;
    Arena *arena = &cache->level->arena;
    Figurine *figurine = arena_alloc(arena, 1, sizeof *figurine);
    kind->figurine = figurine;
    kind->solid = node_boolean(node_get(definition, "solid"), true);
    Baking baking;
    if (baking_begin(&baking, cache, model, definition) &&
        shape_as_told(&baking, definition, scale) && measure(&baking, definition, arena, kind) &&
        rigging_read(&baking, definition, arena, figurine))
        details_build(&baking, kind->radius_m, arena, figurine);
    baking_destroy(&baking);
    kind->rig = figurine->rig;
    kind->clips = figurine->clips;
    if (!node_present(node_get(definition, "height")) &&
        !node_present(node_get(definition, "stretch")))
        LIST_PUSH(cache->unsized, (UnsizedKind){definition, figurine});
    return node_ok(definition);
}

bool model_kind_document(Document *document, const char *path, Error *error) {
    *document = (Document){.failed = true};
    char *text = NULL;
    size_t size;
    JsonWriter writer = {.file = open_memstream(&text, &size)};
    if (!writer.file)
        return error_set(error, "%s: there is too little memory to read it", path);
    writer_begin_object(&writer, NULL);
    writer_begin_object(&writer, "kinds");
    writer_begin_object(&writer, paths_stem(path).text);
    writer_text(&writer, "model", paths_name(path));
    Arena scratch = {0};
    writer_text(&writer, "plural", kind_spelt_name(&scratch, paths_stem(path).text));
    arena_destroy(&scratch);
    for (int depth = writer.depth; depth > 0; depth--)
        writer_end_object(&writer);
    fclose(writer.file);
    bool parsed = document_parse(document, path, text, error);
    free(text);
    return parsed;
}

static void hint_at_units(const Level *level, Node definition, const Kind *kind, bool is_scenery) {
    vec3s size = bounds_size(kind->drawn);
    double ball_m = level->ball.diameter_m;
    double most_m =
        is_scenery ? SUSPECT.scenery_balls * ball_m
                   : fmax(SUSPECT.prop_m, fmax(SUSPECT.prop_balls * ball_m,
                                               SUSPECT.prop_goals * level->rules.goal_diameter_m));
    if (glms_vec3_max(size) > most_m)
        node_warn(definition,
                  "the model is %.4g m across: if it is in centimetres write \"stretch\": 0.01, if "
                  "in millimetres \"stretch\": 0.001, or give its real \"height\" in metres",
                  glms_vec3_max(size));
}

void model_kind_make_shell(Level *level, Kind *kind) {
    if (kind->figurine && kind->solid && !kind->shell)
        kind->shell = collision_mesh_build(
            kind->figurine, SHELL_SLACK_D * (float)level->ball.diameter_m, &level->arena);
}

void model_kind_finish(ModelCache *cache) {
    Level *level = cache->level;
    bool *is_scenery = memory_zeroed((size_t)level->kinds.count, sizeof *is_scenery);
    LIST_EACH (piece, level->scenery)
        is_scenery[piece->kind] = true;
    bool *is_prop = memory_zeroed((size_t)level->kinds.count, sizeof *is_prop);
    LIST_EACH (prop, level->props)
        is_prop[prop->kind] = true;
    LIST_EACH (rule, level->scatters)
        is_prop[rule->kind] = true;
    const UnsizedKind *unsized = cache->unsized.items; // in the kinds' order
    for (int i = 0, next = 0; i < level->kinds.count; i++) {
        Kind *kind = &level->kinds.items[i];
        if (is_scenery[i])
            model_kind_make_shell(level, kind);
        if (is_prop[i] && kind->figurine && !kind->rig)
            hollows_open(kind, (float)level->ball.diameter_m, &level->arena);
        if (next < cache->unsized.count && unsized[next].figurine == kind->figurine)
            hint_at_units(level, unsized[next++].definition, kind, is_scenery[i]);
    }
    free(is_scenery);
    free(is_prop);
}
