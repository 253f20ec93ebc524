#include "level/kind.h"

#include "level/animation/animator.h"
#include "level/json/fields.h"
#include "level/mesh/collider.h"
#include "level/mesh/outline.h"
#include "level/model/model_kind.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#define KIND_KEYS "name plural name_ja volume mass creature power " FEATURE_KEYS " " SURFACE_KEYS

enum { BOX_POINTS = 8 };
static const float MOST_STRAY_D = 0.05f; // of scenery's collider from what is drawn

static const Color NO_TINT = {240, 90, 80, 255};

static void keep_convexes(Kind *kind, ConvexList convexes, Arena *arena) {
    kind->collider_points = 0;
    LIST_EACH (convex, convexes)
        kind->collider_points += convex->type == CONVEX_HULL ? convex->point_count : BOX_POINTS;
    kind->convexes = arena_copy(arena, convexes.items, (size_t)convexes.count, sizeof(Convex));
    kind->convex_count = convexes.count;
    kind->bounds = collider_bounds(convexes.items, convexes.count);
}

static void measure(Kind *kind, PartList parts, Arena *arena) {
    LIST_EACH (part, parts) {
        kind->solid |= part->solid;
        kind->has_water |= part->is_water;
    }

    ConvexList convexes = {0};
    Bounds drawn = bounds_empty();
    double weight = 0;
    LIST_EACH (part, parts) {
        int first = convexes.count;
        collider_add_part(part, arena, &convexes);
        Bounds bounds = collider_bounds(convexes.items + first, convexes.count - first);
        drawn = bounds_merged(drawn, bounds);
        kind->volume_m3 += part_volume(part);
        if (kind->solid && !part->solid) {
            convexes.count = first;
            continue;
        }
        weight += part_volume(part);
        kind->centre =
            glms_vec3_lerp(kind->centre, bounds_centre(bounds), part_volume(part) / weight);
    }

    LIST_EACH (part, parts)
        part->pose.position = glms_vec3_sub(part->pose.position, kind->centre);
    LIST_EACH (convex, convexes)
        convex->pose.position = glms_vec3_sub(convex->pose.position, kind->centre);
    kind->parts = arena_copy(arena, parts.items, (size_t)parts.count, sizeof(Part));
    kind->part_count = parts.count;
    keep_convexes(kind, convexes, arena);
    kind->drawn =
        (Bounds){glms_vec3_sub(drawn.min, kind->centre), glms_vec3_sub(drawn.max, kind->centre)};
    kind->radius_m =
        glms_vec3_norm(glms_vec3_maxv(kind->drawn.max, glms_vec3_negate(kind->drawn.min)));
    LIST_FREE(convexes);
}

static void build(Node source, Kind *kind, PartList parts, Arena *arena) {
    measure(kind, parts, arena);
    fields_expect_in_world(source, glms_vec3_add(kind->drawn.min, kind->centre));
    fields_expect_in_world(source, glms_vec3_add(kind->drawn.max, kind->centre));
}

// By the regular rules of English. Returns whether it fitted.
static bool write_plural(char *plural, size_t size, const char *name) {
    int length = (int)strlen(name);
    const char *last_two = length >= 2 ? name + length - 2 : "  ", *ending = "s";
    if (strchr("sxz", last_two[1]) || (last_two[1] == 'h' && strchr("cs", last_two[0]))) {
        ending = "es";
    } else if (last_two[1] == 'y' && !strchr("aeiou", last_two[0])) {
        ending = "ies";
        length--;
    }
    return snprintf(plural, size, "%.*s%s", length, name, ending) < (int)size;
}

const char *kind_spelt_name(Arena *arena, const char *key) {
    char *spelt = arena_text(arena, key);
    for (char *c = spelt; *c; c++)
        *c = *c == '-' || *c == '_' ? ' ' : *c;
    spelt[0] = (char)toupper((unsigned char)spelt[0]);
    return spelt;
}

static void read_names(Node definition, const char *key, Arena *arena, Kind *kind) {
    const char *spelt = kind_spelt_name(arena, key);
    char plural[128];
    kind->id = arena_text(arena, key);
    kind->name = arena_text(arena, node_text(node_get(definition, "name"), spelt));
    bool fits = write_plural(plural, sizeof plural, kind->name);
    kind->plural =
        arena_text(arena, node_text(node_get(definition, "plural"), fits ? plural : kind->name));
    const char *name_ja = node_text(node_get(definition, "name_ja"), "");
    kind->name_ja = name_ja[0] ? arena_text(arena, name_ja) : NULL;
}

static void read_volume(const PartReader *reader, Node definition, Kind *kind) {
    double given_m3 = node_number(node_get(definition, "volume"), (Range){1e-15, 1e15}, 0);
    if (given_m3 > 0)
        kind->volume_m3 = given_m3 * pow(reader->scale, 3);
}

void kind_read_identity(const PartReader *reader, Node definition, Kind *kind) {
    const char *name = node_text(node_require(definition, "name", "\"House\""), "");
    read_names(definition, name, reader->arena, kind);
    read_volume(reader, definition, kind);
}

static void read_tints(const PartReader *reader, Node tints, Kind *kind) {
    kind->tint_count = node_count(tints);
    Color *colors = arena_alloc(reader->arena, (size_t)kind->tint_count, sizeof *colors);
    NODE_EACH (tint, tints)
        colors[tint.index] = palette_read(reader->palette, tint, NO_TINT);
    kind->tints = colors;
}

static void read_parts(PartReader *reader, Node definition, Kind *kind) {
    Node entries = node_require(definition, "parts", "[{\"box\": [0.1, 0.1, 0.1]}]");
    if (node_count(entries) == 0)
        node_fail(entries, "the list is empty: add a part such as {\"sphere\": 0.1}");
    read_tints(reader, node_get(definition, "tints"), kind);
    PartList parts = {0};
    Skeleton skeleton;
    skeleton_read(&skeleton, node_get(definition, "bones"), reader->arena, reader->scale);
    reader->skeleton = &skeleton;
    NODE_EACH (entry, entries)
        part_read(reader, entry, &parts);
    reader->skeleton = NULL;
    if (node_ok(definition))
        build(definition, kind, parts, reader->arena);
    LIST_FREE(parts);
    kind->rig = skeleton_rig(&skeleton, definition, kind->centre);
    if (!kind->rig)
        return;
    int *clips = arena_alloc(reader->arena, 1 + (size_t)kind->rig->set_count, sizeof *clips);
    for (int i = 0; i <= kind->rig->set_count; i++)
        clips[i] = rig_clip(kind->rig, "idle");
    kind->clips = clips;
}

static void read_creature(Node creature, double scale, Kind *kind) {
    if (!node_present(creature) || !node_expect_keys(creature, "speed voice playful"))
        return;
    kind->creature =
        (Creature){(float)(scale * node_number(node_get(creature, "speed"), FIELD_SIZE,
                                               kind->radius_m / scale)),
                   (Voice)node_choice(node_get(creature, "voice"), VOICE_NAMES, VOICE_NONE),
                   node_boolean(node_get(creature, "playful"), false)};
}

bool kind_read(PartReader *reader, Node definition, Kind *kind) {
    *kind = (Kind){0};
    bool is_model = node_present(node_get(definition, "model"));
    if (is_model && node_present(node_get(definition, "parts")))
        return node_fail(definition, "has both \"model\" and \"parts\": keep one");
    if (!node_expect_keys(definition, is_model ? KIND_KEYS " " MODEL_KIND_KEYS
                                               : KIND_KEYS " parts tints model " SKELETON_KEYS))
        return false;
    read_names(definition, definition.key, reader->arena, kind);
    if (is_model)
        model_kind_read(reader->models, definition, reader->scale, kind);
    else
        read_parts(reader, definition, kind);
    read_creature(node_get(definition, "creature"), reader->scale, kind);
    kind->feature = feature_read(definition, reader->scale);
    kind->surface = surface_read(definition, reader->scale, SURFACE_USUAL);
    kind->mass_kg =
        node_number(node_get(definition, "mass"), (Range){1e-9, 1e15}, 0) * pow(reader->scale, 3);
    read_volume(reader, definition, kind);
    kind->power = (Power)node_choice(node_get(definition, "power"), POWER_NAMES, POWER_NONE);
    if (kind->power)
        kind->volume_m3 = POWER_M3;
    return node_ok(definition);
}

Kind kind_of_bare_parts(const PartReader *reader, Node entry, PartList parts) {
    Kind kind = {.name = "",
                 .plural = "",
                 .feature = feature_read_gate(entry, reader->scale, (Feature){0}),
                 .surface = surface_read(entry, reader->scale, SURFACE_USUAL)};
    if (parts.count == 0)
        return kind;
    const Part *first = parts.items;
    vec3s mirrored = glms_vec3_mul(kind.surface.conveyor, glms_vec3_sign(first->scale));
    kind.surface.conveyor = glms_quat_rotatev(first->pose.rotation, mirrored);
    build(entry, &kind, parts, reader->arena);
    return kind;
}

void kind_collide_as_drawn(Kind *kind, float ball_m, Arena *arena) {
    bool strays = false;
    for (int i = 0; i < kind->part_count && !kind->collides_as_drawn; i++)
        strays |= kind->parts[i].solid && collider_stray_m(&kind->parts[i]) > MOST_STRAY_D * ball_m;
    kind->collides_as_drawn = true;
    if (!strays)
        return;
    Part *parts = arena_copy(arena, kind->parts, (size_t)kind->part_count, sizeof *parts);
    ConvexList convexes = {0};
    for (Part *part = parts; part < parts + kind->part_count; part++) {
        if (!part->solid)
            continue;
        part->is_faceted = collider_stray_m(part) > MOST_STRAY_D * ball_m;
        if (part->is_faceted && !part->shape.sides && part->shape.type != SHAPE_BOX)
            part->shape.sides = SHAPE_ROUNDEST_SIDES;
        collider_add_part(part, arena, &convexes);
    }
    kind->parts = parts;
    keep_convexes(kind, convexes, arena);
    LIST_FREE(convexes);
}

bool kind_of_drawing(const Drawing *drawing, double volume_m3, float widest_m, Arena *arena,
                     Kind *kind) {
    const float depth_share = 0.16f;
    vec2s points[DRAWING_MOST_POINTS];
    for (int i = 0; i < drawing->count; i++)
        points[i] = (vec2s){{drawing->points[i][0], drawing->points[i][1]}};
    int count = outline_tidy(points, drawing->count);
    if (count < 3 || outline_meets_itself(points, count))
        return false;
    double filled = outline_area(points, count) / DRAWING_SIDE / DRAWING_SIDE;
    float width_m = fminf((float)cbrt(volume_m3 / (filled * depth_share)), widest_m);
    Part part = {.pose = pose_at(V3_ZERO),
                 .shape = shape_extruded(points, count, depth_share * DRAWING_SIDE, arena),
                 .scale = glms_vec3_broadcast(width_m / DRAWING_SIDE),
                 .color = drawing->color,
                 .texture = TEXTURE_NONE,
                 .solid = true};
    const char *name = arena_text(arena, drawing->name);
    *kind = (Kind){.name = name, .plural = name, .surface = SURFACE_USUAL};
    measure(kind, (PartList){&part, 1, 1}, arena);
    return true;
}

float kind_reach(const Kind *kind, vec3s direction) {
    return collider_reach_of_all(kind->convexes, kind->convex_count, direction);
}

bool kind_is_tipped(Pose spot) {
    return spot.rotation.x != 0 || spot.rotation.z != 0;
}

Pose kind_standing(const Kind *kind, Pose spot) {
    Pose pose = pose_of(pose_apply(spot, kind->centre), spot.rotation);
    bool upright = !kind_is_tipped(spot);
    pose.position.y =
        spot.position.y + (upright ? -kind->bounds.min.y
                                   : kind_reach(kind, rotate_back(spot.rotation, v3(0, -1, 0))));
    return pose;
}

Color kind_tint(const Kind *kind, int copy) {
    return kind->tint_count ? kind->tints[copy % kind->tint_count] : NO_TINT;
}

const char *kind_name(const Kind *kind, long count, Language language) {
    if (strcmp(i18n_tag(language), "ja") == 0)
        return kind->name_ja ? kind->name_ja : kind->name;
    return i18n_plural(kind->name, kind->plural, count, language);
}
