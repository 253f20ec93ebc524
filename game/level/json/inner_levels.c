#include "level/json/inner_levels.h"

#include "level/json/assembly.h"
#include "level/json/contents.h"
#include "level/json/fields.h"

enum { MOST_DEPTH = 8, MOST_LEVELS = 256 };

// Removals and drops see only the level that is being read, so the outer one's things wait here.
typedef struct {
    PlacementList scenery, props;
    ScatterList scatters;
} OuterThings;

static bool has_room(const Catalog *catalog, Node entry) {
    int depth = 0;
    LIST_EACH (files, catalog->inner)
        depth += (*files)->is_being_read;
    if (depth == MOST_DEPTH)
        return node_fail(entry,
                         "levels are nested over the limit of %d deep: does one hold itself?",
                         MOST_DEPTH);
    return catalog->inner.count < MOST_LEVELS ||
           node_fail(entry, "goes over the limit of %d inner levels: repeat groups instead",
                     MOST_LEVELS);
}

// NULL after failing to find it.
static InnerFiles *open_files(Catalog *catalog, Node source) {
    Level *level = catalog->level;
    Path path = {""};
    if (!node_is_object(source) && !base_chain_locate_named(source, &path)) {
        LIST_PUSH(level->sources, arena_text(&level->arena, path.text));
        return NULL;
    }
    InnerFiles *files = memory_zeroed(1, sizeof *files);
    LIST_PUSH(catalog->inner, files);
    LevelScene *scene = NULL;
    if (!node_is_object(source)) {
        scene = base_chain_open_file(&files->document, path.text, true, source.document->error);
        source = node_root(&files->document);
    }
    base_chain_open(&files->base_chain, source, scene);
    base_chain_list_files(&files->base_chain, &level->arena, &level->sources);
    return files;
}

// An inner level's finish was its goal, and goes with its rules.
static void move_placements(const Level *level, Node entry, Pose frame, int number,
                            PlacementList from, PlacementList *to) {
    LIST_EACH (placement, from) {
        placement->pose = pose_combine(frame, placement->pose);
        placement->inner_level = placement->inner_level ? placement->inner_level : number;
        fields_expect_in_world(entry, placement->pose.position);
        if (level->kinds.items[placement->kind].feature.role != FEATURE_FINISH)
            LIST_PUSH(*to, *placement);
    }
    if (to->count > LEVEL_MAX_PROPS)
        node_fail(entry, "goes over the limit of 1,000,000 props, or as many pieces of scenery: "
                         "use fewer");
    LIST_FREE(from);
}

static void move_into(Catalog *catalog, Node entry, Pose frame, int number, OuterThings *outer) {
    Level *level = catalog->level;
    move_placements(level, entry, frame, number, level->scenery, &outer->scenery);
    move_placements(level, entry, frame, number, level->props, &outer->props);
    LIST_EACH (scatter, level->scatters) {
        if (!scatter->first_inner) {
            scatter->first_inner = number;
            scatter->last_inner = catalog->inner.count;
        }
        vec3s origin = pose_apply(frame, v3(scatter->origin.x, scatter->y, scatter->origin.y));
        scatter->origin = (vec2s){{origin.x, origin.z}};
        scatter->y = origin.y;
        scatter->heading_rad += fields_radians(node_get(entry, "heading"), 0);
        LIST_PUSH(outer->scatters, *scatter);
    }
    LIST_FREE(level->scatters);
    level->scenery = outer->scenery;
    level->props = outer->props;
    level->scatters = outer->scatters;
}

static void move_circuit(Circuit *circuit, Pose frame, Arena *arena) {
    vec3s *points = memory_resize(NULL, (size_t)circuit->count, sizeof *points);
    for (int i = 0; i < circuit->count; i++)
        points[i] = pose_apply(frame, circuit->points[i]);
    circuit_set_points(circuit, points, circuit->count, arena);
    free(points);
}

void inner_levels_add(Catalog *catalog, Node entry) {
    Level *level = catalog->level;
    if (!node_is_object(entry))
        node_fail(entry, "should be an object, such as {\"level\": \"desk\", \"at\": [0, 1, 0]}");
    node_expect_keys(entry, "level at heading becomes");
    Node source = node_require(entry, "level", "\"desk\"");
    Pose frame = pose_scaled(fields_frame(entry), (float)catalog->parts.scale);
    InnerFiles *files =
        node_ok(entry) && has_room(catalog, entry) ? open_files(catalog, source) : NULL;
    if (!files)
        return;

    OuterThings outer = {level->scenery, level->props, level->scatters};
    level->scenery = level->props = (PlacementList){0};
    level->scatters = (ScatterList){0};
    int first_piece = outer.scenery.count, first_circuit = level->circuits.count,
        first_terrain = level->terrains.count, first_interior = level->interiors.count;
    int number = catalog->inner.count;
    CatalogScope outer_scope;
    files->is_being_read = true;
    if (catalog_enter(catalog, &files->base_chain, &outer_scope))
        contents_read(catalog, &files->base_chain);
    files->is_being_read = false;
    catalog_leave(catalog, &outer_scope);
    // The fault has already been put into words, at its own place.
    entry.document->failed |= !base_chain_ok(&files->base_chain);

    move_into(catalog, entry, frame, number, &outer);
    for (int i = first_circuit; i < level->circuits.count; i++)
        move_circuit(&level->circuits.items[i], frame, &level->arena);
    for (int i = first_terrain; i < level->terrains.count; i++)
        level->terrains.items[i].frame = pose_combine(frame, level->terrains.items[i].frame);
    assembly_make(&(Assembler){catalog, node_get(entry, "becomes"), .kind = -1}, first_piece,
                  frame);
    for (int i = first_interior; i < level->interiors.count; i++) {
        Interior *interior = &level->interiors.items[i];
        interior->frame = pose_combine(frame, interior->frame);
        if (!interior->assembly && node_present(node_get(entry, "becomes")))
            interior->assembly = level->assembly_count;
    }
}
