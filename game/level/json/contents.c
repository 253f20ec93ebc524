#include "level/json/contents.h"

#include "level/json/changes.h"
#include "level/json/fields.h"
#include "level/json/inner_levels.h"
#include "level/json/movement.h"
#include "level/json/placement.h"
#include "level/json/removal.h"
#include "level/json/scatter_rules.h"
#include "level/json/terrain_pieces.h"

enum { MOST_OPENINGS = 16 };

static Bounds read_box(const Catalog *catalog, Node box) {
    vec3s size = fields_vector(node_require(box, "box", "[8, 3, 8]"), FIELD_SIZE, GLMS_VEC3_ONE),
          at = fields_vector(node_get(box, "at"), FIELD_POSITION, V3_ZERO);
    float scale = (float)catalog->parts.scale;
    return bounds_around(glms_vec3_scale(at, scale), glms_vec3_scale(size, scale / 2));
}

static void read_interior(Catalog *catalog, Node indoors) {
    if (!node_present(indoors) || !node_expect_keys(indoors, "box at openings"))
        return;
    Node list = node_get(indoors, "openings");
    if (node_count(list) > MOST_OPENINGS)
        node_fail(list, "goes over the limit of %d openings: join some", MOST_OPENINGS);
    Bounds *openings = arena_alloc(&catalog->level->arena, MOST_OPENINGS, sizeof *openings);
    Interior interior = {pose_at(V3_ZERO), read_box(catalog, indoors), .openings = openings};
    NODE_EACH (opening, list) {
        node_expect_keys(opening, "box at");
        openings[interior.opening_count++] = read_box(catalog, opening);
    }
    LIST_PUSH(catalog->level->interiors, interior);
}

static void set_source(ThingSource *source, SourceList list, int entry) {
    if (source->list != SOURCE_TERRAIN)
        *source = (ThingSource){list, (unsigned)entry, source->drops};
}

// How many of each a level has.
typedef struct {
    int scenery, props, scatters;
} ThingCounts;

static void set_sources(Level *level, ThingCounts from, SourceList list, int entry) {
    for (int i = from.scenery; i < level->scenery.count; i++)
        set_source(&level->scenery.items[i].source, list, entry);
    for (int i = from.props; i < level->props.count; i++)
        set_source(&level->props.items[i].source, list, entry);
    for (int i = from.scatters; i < level->scatters.count; i++)
        set_source(&level->scatters.items[i].source, list, entry);
}

static void add_inner_levels(Catalog *catalog, Node entries) {
    Level *level = catalog->level;
    int original_count = level->originals.count;
    NODE_EACH (entry, entries) {
        ThingCounts before = {level->scenery.count, level->props.count, level->scatters.count};
        inner_levels_add(catalog, entry);
        set_sources(level, before, SOURCE_LEVELS, entry.index);
    }
    level->originals.count = original_count;
}

static void read_file(Catalog *catalog, Expander *expander, Node root, float ball_y) {
    set_sources(catalog->level, (ThingCounts){0}, SOURCE_BASE, 0);
    terrain_pieces_lift(catalog, node_get(root, "terrain"));
    changes_apply(catalog, node_get(root, "changes"));
    removal_from_props(catalog, node_get(root, "remove"));
    removal_from_scatter(catalog, node_get(root, "remove"));
    add_inner_levels(catalog, node_get(root, "levels"));
    placement_read(expander, root);
    int prop_count = level_prop_count(catalog->level);
    if (prop_count > LEVEL_MAX_PROPS)
        node_fail(root, "goes over the limit of 1,000,000 props: use fewer");
    NODE_EACH (entry, node_get(root, "scatter"))
        scatter_rules_read(catalog, entry, ball_y, &prop_count);
}

bool contents_read(Catalog *catalog, const BaseChain *base_chain) {
    if (!habit_read_paths(catalog, base_chain) || !terrain_pieces_add(catalog, base_chain))
        return false;
    set_sources(catalog->level, (ThingCounts){0}, SOURCE_TERRAIN, 0);
    int original_count = catalog->level->originals.count;
    read_interior(catalog, base_chain_get(base_chain, "indoors"));
    Expander *expander = placement_begin(catalog, base_chain);
    // A base's scatter stays on its floor, even where the ball is moved to a table.
    vec3s ball_at = V3_ZERO;
    BASE_CHAIN_EACH (root, base_chain) {
        ball_at = fields_vector(node_get(node_get(*root, "ball"), "at"), FIELD_POSITION, ball_at);
        catalog->level->originals.count = original_count;
        read_file(catalog, expander, *root, ball_at.y);
    }
    placement_finish(expander, base_chain);
    return base_chain_ok(base_chain) && habit_line_up(catalog, base_chain->roots[0]);
}

bool contents_read_excerpt(Catalog *catalog, const BaseChain *base_chain) {
    if (!habit_read_paths(catalog, base_chain))
        return false;
    Expander *expander = placement_begin(catalog, base_chain);
    placement_read(expander, base_chain->roots[0]);
    placement_finish(expander, base_chain);
    return base_chain_ok(base_chain) && habit_line_up(catalog, base_chain->roots[0]);
}
