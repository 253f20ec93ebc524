#include "level/level.h"

#include "base/file.h"
#include "base/hash.h"
#include "base/paths.h"
#include "level/fields.h"
#include "level/placement.h"

#include <dirent.h>
#include <string.h>
#include <strings.h>

static const Range BALL_SIZE = {0.005, 1000};
static const Color MORNING_SKY = {196, 228, 244, 255};

static void read_ball(Node root, Level *level) {
    Node ball = node_require(root, "ball", "{\"at\": [0, 0, 0], \"diameter\": 0.25}");
    node_expect_keys(ball, "at diameter heading");
    level->ball.at = fields_vector(node_get(ball, "at"), FIELD_POSITION, V3_ZERO);
    level->ball.diameter_m = node_number(node_get(ball, "diameter"), BALL_SIZE, 0.25);
    level->ball.heading_rad = fields_radians(node_get(ball, "heading"), 0);
}

static void read_scatter(Catalog *catalog, Node entry, int *prop_count) {
    node_expect_keys(entry, "kind count area y rotate");
    Level *level = catalog->level;
    Node count = node_require(entry, "count", "20");
    Scatter scatter = {
        .kind = catalog_find(catalog, node_require(entry, "kind", "\"apple\"")),
        .count = node_integer(count, (Range){0, LEVEL_MAX_PROPS}, 0),
        .y = node_number(node_get(entry, "y"), FIELD_POSITION, level->ball.at.y),
        .rotation = fields_rotation(entry),
    };
    Node area = node_require(entry, "area", "[[-1, -1], [1, 1]]");
    if (node_count(area) != 2)
        node_fail(area, "should be two [x, z] corners, such as [[-1, -1], [1, 1]]");
    vec2s corners[2] = {0};
    NODE_EACH (corner, area)
        node_numbers(corner, FIELD_POSITION, 2, corners[corner.index].raw);
    scatter.min = glms_vec2_minv(corners[0], corners[1]);
    scatter.max = glms_vec2_maxv(corners[0], corners[1]);
    *prop_count += scatter.count;
    if (*prop_count > LEVEL_MAX_PROPS)
        node_fail(count, "goes over the limit of 1,000,000 props: use fewer");
    LIST_PUSH(level->scatters, scatter);
}

static void read_goal_kinds(Catalog *catalog, Node names) {
    Level *level = catalog->level;
    int placed_kind_count = level->kinds.count; // a kind that is first named here has no props
    enum {
        UNPLACED,
        PLACED,
        IN_GOAL
    } *uses = memory_zeroed((size_t)placed_kind_count, sizeof *uses);
    LIST_EACH (prop, level->props)
        uses[prop->kind] = PLACED;
    LIST_EACH (scatter, level->scatters) {
        if (scatter->kind >= 0 && scatter->count > 0)
            uses[scatter->kind] = PLACED;
    }
    NODE_EACH (name, names) {
        int kind = catalog_find(catalog, name);
        if (kind < 0 || kind >= placed_kind_count || uses[kind] == UNPLACED) {
            node_fail(name, "no prop is a \"%s\": place one, or remove it from the goal",
                      node_text(name, ""));
        } else if (uses[kind] == PLACED) {
            uses[kind] = IN_GOAL;
            LIST_PUSH(level->goal_kinds, kind);
        }
    }
    free(uses);
}

static void read_rules(Catalog *catalog, Node rules) {
    node_expect_keys(rules, "stick_ratio growth goal_diameter goal_kinds seconds");
    Level *level = catalog->level;
    level->rules = (Rules){
        .stick_ratio = node_number(node_get(rules, "stick_ratio"), (Range){1e-9, 1000}, 0.0064),
        .growth = node_number(node_get(rules, "growth"), (Range){0, 1e6}, 1),
        .goal_diameter_m = node_number(node_get(rules, "goal_diameter"), FIELD_SIZE, 0),
        .seconds = node_number(node_get(rules, "seconds"), (Range){0.01, 1e7}, 0),
    };
    read_goal_kinds(catalog, node_get(rules, "goal_kinds"));
    if (level->goal_kinds.count > 0 && level->rules.goal_diameter_m > 0)
        node_fail(rules, "has both goal_diameter and goal_kinds: keep one");
}

// Parts and placements were scaled as they were read.
static void scale_the_rest(Node cause, Level *level, double scale) {
    level->ball.at = glms_vec3_scale(level->ball.at, scale);
    level->ball.diameter_m *= scale;
    level->rules.goal_diameter_m *= scale;
    LIST_EACH (scatter, level->scatters) {
        scatter->min = glms_vec2_scale(scatter->min, scale);
        scatter->max = glms_vec2_scale(scatter->max, scale);
        scatter->y *= scale;
        fields_expect_in_world(cause, v3(scatter->min.x, scatter->y, scatter->min.y));
        fields_expect_in_world(cause, v3(scatter->max.x, scatter->y, scatter->max.y));
    }
    fields_expect_in_world(cause, level->ball.at);
    if (level->ball.diameter_m < BALL_SIZE.min || level->ball.diameter_m > BALL_SIZE.max)
        node_fail(cause, "makes the ball %g m across: keep it %g to %g", level->ball.diameter_m,
                  BALL_SIZE.min, BALL_SIZE.max);
}

static void read_playable(Catalog *catalog, Node root) {
    Level *level = catalog->level;
    read_ball(root, level);
    level->sky = palette_read(&catalog->palette, node_get(root, "sky"), MORNING_SKY);
    placement_read_all(catalog, root);
    int prop_count = level->props.count;
    NODE_EACH (entry, node_get(root, "scatter"))
        read_scatter(catalog, entry, &prop_count);
    read_rules(catalog, node_get(root, "rules"));
    scale_the_rest(node_get(root, "scale"), level, catalog->parts.scale);

    bool has_ground = false;
    LIST_EACH (piece, level->scenery)
        has_ground |= level->kinds.items[piece->kind].solid;
    LIST_EACH (prop, level->props)
        has_ground |= prop->fixed;
    if (!has_ground)
        node_fail(root, "there is nothing to stand on: add \"scenery\": [{\"box\": [8, 0.2, 8], "
                        "\"at\": [0, -0.1, 0]}]");
}

// Reads what every level has, and leaves the rest to `read_rest`.
static Level *read_with(Node root, void (*read_rest)(Catalog *catalog, Node root)) {
    if (!node_is_object(root))
        node_fail(root, "a level is an object in { }, with \"ball\" and \"scenery\" in it");
    if (!node_expect_format(root, LEVEL_FORMAT))
        return NULL;
    node_expect_keys(root, "format name scale rules ball sky kinds groups scenery props scatter");
    Level *level = memory_zeroed(1, sizeof *level);
    level->path = arena_text(&level->arena, root.document->path);
    level->name =
        arena_text(&level->arena, node_text(node_get(root, "name"), paths_stem(level->path).text));

    const char *json = node_json(root);
    level->fingerprint = hash_bytes(HASH_START, json, strlen(json));

    double scale = node_number(node_get(root, "scale"), (Range){0.001, 1000}, 1);
    Catalog catalog;
    if (catalog_open(&catalog, level, node_get(root, "kinds"), scale) && read_rest)
        read_rest(&catalog, root);
    catalog_close(&catalog);
    if (node_ok(root))
        return level;
    level_destroy(level);
    return NULL;
}

Level *level_read(Node root) {
    return read_with(root, read_playable);
}

static Level *read_and_close(Document *document, void (*read_rest)(Catalog *catalog, Node root)) {
    Level *level = document->failed ? NULL : read_with(node_root(document), read_rest);
    document_close(document);
    return level;
}

Level *level_parse(const char *path, const char *text, Error *error) {
    Document document;
    document_parse(&document, path, text, error);
    return read_and_close(&document, read_playable);
}

// A shipped level's name wins over a file of that name, so that the working folder never matters.
static bool locate(const char *name, Path *path, Error *error) {
    *path = paths_format("%s", name);
    if (strpbrk(name, "/."))
        return true;
    Path folder = paths_shared("assets/levels"), shipped = {{0}};
    struct dirent **files = NULL;
    int count = scandir(folder.text, &files, NULL, alphasort);
    bool found = false;
    for (int i = 0; i < count; i++) {
        Path stem = paths_stem(files[i]->d_name);
        if (stem.text[0] != '.')
            shipped = paths_format("%s%s%s", shipped.text, *shipped.text ? ", " : "", stem.text);
        if (strcasecmp(stem.text, name) == 0) {
            *path = paths_format("%s/%s", folder.text, files[i]->d_name);
            found = true;
        }
        free(files[i]);
    }
    free(files);
    return found || file_exists(name) ||
           error_set(error, "no level \"%s\": give a file's path, or a shipped level (%s)", name,
                     shipped.text);
}

Level *level_load(const char *name, Error *error) {
    Path path;
    if (!locate(name, &path, error))
        return NULL;
    Document document;
    document_open(&document, path.text, error);
    return read_and_close(&document, read_playable);
}

static void read_kind_named(Catalog *catalog, Node root) {
    catalog_find(catalog, node_get(root, "name"));
}

Level *level_load_kinds(const char *kind_or_file, Error *error) {
    Document document;
    if (strpbrk(kind_or_file, "/.\"\\")) {
        document_open(&document, kind_or_file, error);
        return read_and_close(&document, NULL);
    }
    document_parse(&document, "shipped kinds",
                   paths_format("{\"name\": \"%s\"}", kind_or_file).text, error);
    return read_and_close(&document, read_kind_named);
}

void level_destroy(Level *level) {
    if (!level)
        return;
    LIST_FREE(level->goal_kinds);
    LIST_FREE(level->kinds);
    LIST_FREE(level->textures);
    LIST_FREE(level->scenery);
    LIST_FREE(level->props);
    LIST_FREE(level->scatters);
    arena_destroy(&level->arena);
    free(level);
}

int level_prop_count(const Level *level) {
    int count = level->props.count;
    LIST_EACH (scatter, level->scatters)
        count += scatter->count;
    return count;
}
