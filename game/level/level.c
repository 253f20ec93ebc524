#include "level/level.h"

#include "core/file.h"
#include "core/hash.h"
#include "level/blender/guess.h"
#include "level/exhibitor_props.h"
#include "level/json/contents.h"
#include "level/json/fields.h"
#include "level/json/mission_rules.h"
#include "level/json/prop_names.h"
#include "level/json/rules.h"
#include "level/model/model_kind.h"
#include "platform/clock.h"
#include "platform/paths.h"

#include <string.h>

static const Range BALL_SIZE = {0.005, 1000};
static const Color MORNING_SKY = {196, 228, 244, 255};

// It keeps what a base has set, unless the file gives its own.
static void read_ball(Node ball, Level *level) {
    node_expect_keys(ball, "at diameter heading on_ground");
    level->ball.at = fields_vector(node_get(ball, "at"), FIELD_POSITION, level->ball.at);
    level->ball.diameter_m =
        node_number(node_get(ball, "diameter"), BALL_SIZE, level->ball.diameter_m);
    if (node_present(node_get(ball, "heading")))
        level->ball.heading_rad = fields_radians(node_get(ball, "heading"), 0);
}

// Everything else is scaled as it is read.
static void scale_ball(Node cause, Level *level, double scale) {
    level->ball.at = glms_vec3_scale(level->ball.at, scale);
    level->ball.diameter_m *= scale;
    fields_expect_in_world(cause, level->ball.at);
    if (level->ball.diameter_m < BALL_SIZE.min || level->ball.diameter_m > BALL_SIZE.max)
        node_fail(cause, "makes the ball %g m across: keep it %g to %g", level->ball.diameter_m,
                  BALL_SIZE.min, BALL_SIZE.max);
}

static void drop_ball(Catalog *catalog, const BaseChain *base_chain) {
    Node flag = node_get(node_get(base_chain->roots[0], "ball"), "on_ground");
    BASE_CHAIN_EACH (root, base_chain) {
        Node ball = node_get(*root, "ball");
        flag = node_present(node_get(ball, "on_ground")) ? node_get(ball, "on_ground") : flag;
    }
    if (node_boolean(flag, false))
        ground_drop_point(&catalog->scope.ground, flag, &catalog->level->ball.at);
}

static void expect_ground(Node root, const Level *level) {
    bool has_ground = false;
    LIST_EACH (piece, level->scenery)
        has_ground |= level->kinds.items[piece->kind].solid;
    LIST_EACH (prop, level->props)
        has_ground |= prop->fixed;
    if (!has_ground)
        node_fail(root, "there is nothing to stand on: add \"scenery\": [{\"box\": [8, 0.2, 8], "
                        "\"at\": [0, -0.1, 0]}]");
}

// An altar, a barrier, a gate or a finish is never rolled up, wherever it was listed.
static void make_features_scenery(Level *level) {
    int kept = 0;
    LIST_EACH (prop, level->props) {
        if (level->kinds.items[prop->kind].feature.role)
            LIST_PUSH(level->scenery, *prop);
        else
            level->props.items[kept++] = *prop;
    }
    level->props.count = kept;
    LIST_EACH (piece, level->scenery)
        level->has_finish |= level->kinds.items[piece->kind].feature.role == FEATURE_FINISH;
}

// Only the editor and the menus use these, and a fault in one shows as soon as any other.
static void read_credits(Node root, Level *level) {
    node_text(node_get(root, "author"), "");
    NODE_EACH (note, node_get(root, "notes")) {
        node_expect_keys(note, "at text");
        fields_vector(node_require(note, "at", "[0, 0, 0]"), FIELD_POSITION, V3_ZERO);
        node_text(node_get(note, "text"), "");
    }
    Node picture = node_get(root, "picture");
    if (!node_present(picture) || !node_expect_keys(picture, "from toward"))
        return;
    vec3s from = fields_vector(node_require(picture, "from", "[0, 2, 4]"), FIELD_POSITION, V3_UP),
          toward = fields_vector(node_get(picture, "toward"), FIELD_POSITION, V3_ZERO);
    level->picture.is_set = true;
    level->picture.from = glms_vec3_scale(from, (float)level->scale);
    level->picture.toward = glms_vec3_scale(toward, (float)level->scale);
    if (glms_vec3_eqv_eps(level->picture.from, level->picture.toward))
        node_fail(picture, "\"from\" and \"toward\" are one point: move them apart");
}

static void read_setting(Catalog *catalog, const BaseChain *base_chain) {
    Level *level = catalog->level;
    level->scale = catalog->parts.scale;
    level->ball.diameter_m = 0.25;
    level->sky = MORNING_SKY;
    if (!node_present(base_chain_get(base_chain, "ball")))
        node_require(base_chain->roots[0], "ball", "{\"at\": [0, 0, 0], \"diameter\": 0.25}");
    BASE_CHAIN_EACH (root, base_chain) {
        read_ball(node_get(*root, "ball"), level);
        mood_read(*root, &level->arena, &level->mood, &level->sky);
        level->sky = palette_read(&catalog->palette, node_get(*root, "sky"), level->sky);
        level->haze = node_boolean(node_get(*root, "haze"), level->haze);
    }
    if (base_chain_ok(base_chain))
        scale_ball(base_chain_get(base_chain, "scale"), level, catalog->parts.scale);
}

static void read_playable(Catalog *catalog, const BaseChain *base_chain) {
    Level *level = catalog->level;
    read_setting(catalog, base_chain);
    read_credits(base_chain->roots[0], level);
    prop_names_read(base_chain->roots[0], level);
    if (contents_read(catalog, base_chain)) {
        make_features_scenery(level);
        drop_ball(catalog, base_chain);
    }
    rules_read(catalog, base_chain);
    if (base_chain_ok(base_chain))
        expect_ground(base_chain->roots[0], level);
    if (base_chain_ok(base_chain))
        guess_the_rest(level, base_chain, catalog->parts.scale);
    mission_rules_read(catalog, base_chain);
    Document *document = base_chain->roots[0].document;
    if (base_chain_ok(base_chain) && level->extras.logo)
        document->failed =
            !logo_load(level->extras.logo, &level->arena, &level->logo, document->error);
    if (base_chain_ok(base_chain) && level->extras.props_folder)
        document->failed = !exhibitor_props_add(catalog, document->error);
}

static void read_excerpt(Catalog *catalog, const BaseChain *base_chain) {
    read_setting(catalog, base_chain);
    contents_read_excerpt(catalog, base_chain);
}

typedef void ReadRest(Catalog *catalog, const BaseChain *base_chain);

// Reads what every level has, and leaves the rest to `read_rest`.
static void read_files(Level *level, const BaseChain *base_chain, ReadRest *read_rest,
                       const ExcerptContext *excerpt) {
    level->path = arena_text(&level->arena, base_chain->roots[0].document->path);
    level->name = arena_text(&level->arena, paths_stem(level->path).text);
    level->fingerprint = HASH_START;
    BASE_CHAIN_EACH (root, base_chain)
        level->name = arena_text(&level->arena, node_text(node_get(*root, "name"), level->name));
    Catalog catalog;
    bool is_open = catalog_open(&catalog, level, base_chain, excerpt ? excerpt->shipped : NULL);
    level->own_kind_count = level->kinds.count;
    if (excerpt)
        ground_lend(&catalog.scope.ground, excerpt->ground, excerpt->ground_bounds);
    if (is_open && read_rest)
        read_rest(&catalog, base_chain);
    if (base_chain_ok(base_chain))
        model_kind_finish(&catalog.models);
    catalog_close(&catalog);
}

typedef struct {
    ReadRest *read_rest;
    LevelExtras extras;
    LevelSources *sources;
    LevelScene *scene; // that the document was made from
    const ExcerptContext *excerpt;
} LoadRequest;

static void begin_sources(LevelSources *sources) {
    if (!sources)
        return;
    level_sources_destroy(sources);
    sources->began_s = clock_wall_seconds();
}

static void note_source(LevelSources *sources, const char *path) {
    if (!sources || !path || !*path)
        return;
    LIST_EACH (known, sources->paths) {
        if (strcmp(*known, path) == 0)
            return;
    }
    LIST_PUSH(sources->paths, arena_text(&sources->arena, path));
}

static void note_sources(LevelSources *sources, const Level *level, const BaseChain *base_chain) {
    Arena scratch = {0};
    PathList files = {0};
    base_chain_list_files(base_chain, &scratch, &files);
    LIST_EACH (path, files)
        note_source(sources, *path);
    LIST_FREE(files);
    arena_destroy(&scratch);
    LIST_EACH (texture, level->textures)
        note_source(sources, texture->path);
    LIST_EACH (path, level->sources)
        note_source(sources, *path);
}

static const char *keep(Level *level, const char *text) {
    return text ? arena_text(&level->arena, text) : NULL;
}

static Level *read_with(Node root, const LoadRequest *request) {
    Level *level = memory_zeroed(1, sizeof *level);
    level->extras =
        (LevelExtras){keep(level, request->extras.props_folder), keep(level, request->extras.logo)};
    BaseChain base_chain;
    if (base_chain_open(&base_chain, root, request->scene))
        read_files(level, &base_chain, request->read_rest, request->excerpt);
    note_sources(request->sources, level, &base_chain);
    base_chain_close(&base_chain);
    if (node_ok(root))
        return level;
    level_destroy(level);
    return NULL;
}

Level *level_read(Node root) {
    return read_with(root, &(LoadRequest){.read_rest = read_playable});
}

Level *level_read_excerpt(Node root, const ExcerptContext *context) {
    return read_with(root, &(LoadRequest){.read_rest = read_excerpt, .excerpt = context});
}

static Level *read_and_close(Document *document, const LoadRequest *request) {
    Level *level =
        document->failed && !request->scene ? NULL : read_with(node_root(document), request);
    document_close(document);
    return level;
}

Level *level_parse(const char *path, const char *text, Error *error) {
    Document document;
    document_parse(&document, path, text, error);
    return read_and_close(&document, &(LoadRequest){.read_rest = read_playable});
}

Level *level_load_with(const char *name, const LevelExtras *extras, LevelSources *sources,
                       Error *error) {
    LoadRequest request = {read_playable, extras ? *extras : (LevelExtras){0}, .sources = sources};
    Path path;
    bool found = base_chain_locate(name, paths_format("%s", name), &path, error);
    begin_sources(sources);
    note_source(sources, path.text);
    note_source(sources, request.extras.props_folder);
    note_source(sources, request.extras.logo);
    if (!found)
        return NULL;
    Document document;
    request.scene = base_chain_open_file(&document, path.text, false, error);
    return read_and_close(&document, &request);
}

Level *level_load(const char *name, Error *error) {
    return level_load_with(name, NULL, NULL, error);
}

void level_sources_destroy(LevelSources *sources) {
    LIST_FREE(sources->paths);
    arena_destroy(&sources->arena);
    *sources = (LevelSources){0};
}

static void read_kind_named(Catalog *catalog, const BaseChain *base_chain) {
    catalog_find(catalog, base_chain_get(base_chain, "name"));
}

Level *level_load_kinds_with(const char *kind_or_file, LevelSources *sources, Error *error) {
    LoadRequest request = {.sources = sources};
    Document document;
    begin_sources(sources);
    if (!strpbrk(kind_or_file, "/.\"\\")) {
        request.read_rest = read_kind_named;
        document_parse(&document, "shipped kinds",
                       paths_format("{\"name\": \"%s\"}", kind_or_file).text, error);
        return read_and_close(&document, &request);
    }
    note_source(sources, kind_or_file);
    if (scene_sort_of(kind_or_file) == SCENE_MARKED)
        request.scene = scene_open(&document, kind_or_file, true, error);
    else if (model_file_is_named(kind_or_file))
        model_kind_document(&document, kind_or_file, error);
    else
        document_open(&document, kind_or_file, error);
    return read_and_close(&document, &request);
}

Level *level_load_kinds(const char *kind_or_file, Error *error) {
    return level_load_kinds_with(kind_or_file, NULL, error);
}

static void read_shipped_kinds(Catalog *catalog, const BaseChain *base_chain) {
    Document *document = base_chain->roots[0].document;
    document->failed = !catalog_build_shipped(catalog, document->error);
}

Level *level_load_shipped_kinds(Error *error) {
    Document document;
    document_parse(&document, "shipped kinds", "{}", error);
    return read_and_close(&document, &(LoadRequest){.read_rest = read_shipped_kinds});
}

void level_destroy(Level *level) {
    if (!level)
        return;
    LIST_FREE(level->base_paths);
    LIST_FREE(level->sources);
    LIST_FREE(level->goal_kinds);
    LIST_FREE(level->mission.kinds);
    LIST_FREE(level->kinds);
    LIST_FREE(level->textures);
    LIST_FREE(level->terrains);
    LIST_FREE(level->interiors);
    LIST_FREE(level->scenery);
    LIST_FREE(level->props);
    LIST_FREE(level->scatters);
    LIST_FREE(level->circuits);
    LIST_FREE(level->habits);
    LIST_FREE(level->originals);
    LIST_FREE(level->prop_names);
    arena_destroy(&level->arena);
    free(level);
}

bool level_spares(const Level *level, const char *output, Error *error) {
    bool spares =
        file_spares(output, level->path, error) && file_spares(output, level->extras.logo, error);
    LIST_EACH (path, level->base_paths)
        spares = spares && file_spares(output, *path, error);
    LIST_EACH (texture, level->textures)
        spares = spares && file_spares(output, texture->path, error);
    LIST_EACH (path, level->sources)
        spares = spares && file_spares(output, *path, error);
    return spares;
}

float level_highest_solid_y(const Level *level) {
    float y = level->ball.at.y;
    LIST_EACH (piece, level->scenery) {
        if (level->kinds.items[piece->kind].solid)
            y = fmaxf(y, piece->pose.position.y + level->kinds.items[piece->kind].radius_m);
    }
    LIST_EACH (prop, level->props) {
        if (prop->fixed)
            y = fmaxf(y, prop->pose.position.y + level->kinds.items[prop->kind].radius_m);
    }
    return y;
}

int level_prop_count(const Level *level) {
    int count = level->props.count;
    LIST_EACH (scatter, level->scatters)
        count += scatter->count;
    return count;
}

float level_depth_under_terrain(const Level *level, vec3s point) {
    float depth_m = 0;
    LIST_EACH (placed, level->terrains)
        depth_m = fmaxf(depth_m, terrain_depth_m(placed->terrain,
                                                 pose_apply(pose_inverse(placed->frame), point)));
    return depth_m;
}

Pose level_scatter_frame(const Scatter *scatter) {
    return pose_of(v3(scatter->origin.x, 0, scatter->origin.y),
                   heading_rotation(scatter->heading_rad));
}

bool level_is_wet(const Level *level, vec3s point, float above_m) {
    LIST_EACH (piece, level->scenery) {
        const Kind *kind = &level->kinds.items[piece->kind];
        for (int i = 0; kind->has_water && i < kind->part_count; i++) {
            if (kind->parts[i].is_water &&
                part_covers(
                    &kind->parts[i],
                    rotate_back(piece->pose.rotation, glms_vec3_sub(point, piece->pose.position)),
                    above_m))
                return true;
        }
    }
    return false;
}
