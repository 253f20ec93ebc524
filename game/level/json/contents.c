#include "level/json/contents.h"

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

static void read_file(Catalog *catalog, Expander *expander, Node root, float ball_y) {
    removal_from_props(catalog, node_get(root, "remove"));
    removal_from_scatter(catalog, node_get(root, "remove"));
    NODE_EACH (entry, node_get(root, "levels"))
        inner_levels_add(catalog, entry);
    placement_read(expander, root);
    int prop_count = level_prop_count(catalog->level);
    if (prop_count > LEVEL_MAX_PROPS)
        node_fail(root, "goes over the limit of 1,000,000 props: use fewer");
    NODE_EACH (entry, node_get(root, "scatter"))
        scatter_rules_read(catalog, entry, ball_y, &prop_count);
}

bool contents_read(Catalog *catalog, const BaseChain *base_chain) {
    if (!habit_read_paths(catalog, base_chain) ||
        !terrain_pieces_add(catalog, base_chain_get(base_chain, "terrain")))
        return false;
    read_interior(catalog, base_chain_get(base_chain, "indoors"));
    Expander *expander = placement_begin(catalog, base_chain);
    // A base's scatter stays on its floor, even where the ball is moved to a table.
    vec3s ball_at = V3_ZERO;
    BASE_CHAIN_EACH(root, base_chain) {
        ball_at = fields_vector(node_get(node_get(*root, "ball"), "at"), FIELD_POSITION, ball_at);
        read_file(catalog, expander, *root, ball_at.y);
    }
    placement_finish(expander, base_chain);
    return base_chain_ok(base_chain) && habit_line_up(catalog, base_chain->roots[0]);
}
