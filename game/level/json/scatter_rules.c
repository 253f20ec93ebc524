#include "level/json/scatter_rules.h"

#include "level/json/fields.h"
#include "level/json/movement.h"

#include <string.h>

enum { MOST_KEPT_OUT = 256 };

static const char *path_of(const Level *level, Node node) {
    LIST_EACH (path, level->base_paths) {
        if (strcmp(*path, node.document->path) == 0)
            return *path;
    }
    return level->path;
}

static Path place_of(Node entry) {
    return node_label(entry) ? paths_format("%s", node_label(entry))
                             : paths_format("scatter[%d]", entry.index);
}

static void read_regions(Catalog *catalog, Node entry, Scatter *scatter) {
    Arena *arena = &catalog->level->arena;
    Region region = region_read(entry, catalog->parts.scale, arena);
    scatter->min = region.min;
    scatter->max = region.max;
    if (!node_present(node_get(entry, "area")))
        scatter->within = arena_copy(arena, &region, 1, sizeof region);
    Node others = node_get(entry, "keep_out");
    if (node_count(others) > MOST_KEPT_OUT)
        node_fail(others, "goes over the limit of 256 areas: join some into a polygon");
    Region *keep_out =
        arena_alloc(arena, node_ok(others) ? (size_t)node_count(others) : 0, sizeof *keep_out);
    NODE_EACH (other, others) {
        if (!node_is_object(other))
            node_fail(other, "should be an object, such as {\"area\": [[-1, -1], [1, 1]]} or "
                             "{\"circle\": {\"at\": [0, 0], \"radius\": 2}}");
        node_expect_keys(other, REGION_KEYS);
        keep_out[scatter->keep_out_count++] = region_read(other, catalog->parts.scale, arena);
    }
    scatter->keep_out = keep_out;
}

static unsigned read_figures(Node entry) {
    Node names = node_get(entry, "in");
    if (node_present(names) && node_present(node_get(entry, "image")))
        node_fail(names, "an image already says where the props go: remove one of the two");
    unsigned figures = 0;
    for (int i = 0; node_present(names) && i < fields_cycle_length(names); i++)
        figures |= 1u << node_choice(fields_cycle_at(names, i), SCATTER_FIGURE_NAMES, 0);
    return figures;
}

void scatter_rules_read(Catalog *catalog, Node entry, float ball_y, int *prop_count) {
    node_expect_keys(
        entry, "kind count y rotate scale wander speed keep_out on_ground fixed in " REGION_KEYS
               " " STENCIL_KEYS);
    Level *level = catalog->level;
    Node count = node_require(entry, "count", "20"),
         names = node_require(entry, "kind", "\"apple\"");
    int first_rule = level->scatters.count, kind_count = fields_cycle_length(names);
    for (int i = 0; i < kind_count && node_ok(entry); i++)
        LIST_PUSH(level->scatters,
                  (Scatter){.kind = catalog_find_as(catalog, fields_cycle_at(names, i), entry)});
    int total = node_integer(count, (Range){0, LEVEL_MAX_PROPS}, 0);
    bool has_other_habit =
        node_present(node_get(entry, "follow")) || node_present(node_get(entry, "hinge"));
    Scatter scatter = {
        .y = (float)(node_number(node_get(entry, "y"), FIELD_POSITION, ball_y) *
                     catalog->parts.scale),
        .source = {SOURCE_SCATTER, (unsigned)entry.index, true},
        .figures = read_figures(entry),
        .fixed = node_boolean(node_get(entry, "fixed"), false),
        .rotation = fields_rotation(entry),
        .path = path_of(level, entry),
        .habit = has_other_habit ? 0 : habit_read(catalog, entry),
        .place = arena_text(&level->arena, place_of(entry).text),
    };
    fields_expect_in_world(entry, v3(0, scatter.y, 0));
    read_regions(catalog, entry, &scatter);
    scatter.stencil = stencil_read(entry, &level->arena, &level->sources);
    if (scatter.stencil)
        level->fingerprint = stencil_hash(scatter.stencil, level->fingerprint);
    *prop_count += total;
    if (*prop_count > LEVEL_MAX_PROPS)
        node_fail(count, "goes over the limit of 1,000,000 props: use fewer");
    for (int i = 0; first_rule + i < level->scatters.count; i++) {
        Scatter *rule = &level->scatters.items[first_rule + i];
        scatter.kind = rule->kind;
        scatter.count = (total + kind_count - 1 - i) / kind_count;
        *rule = scatter;
    }
}
