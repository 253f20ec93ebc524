#include "level/json/terrain_pieces.h"

#include "level/mesh/terrain_mesh.h"

static const Color SEA_BLUE = {77, 184, 245, 255};
static const float SEA_SHEET_SHARE = 1e-5f, SEA_DEPTH_SHARE = 0.02f; // of the sea's width
static const float SEA_HORIZON_WIDTHS = 20,
                   FARTHEST_HORIZON_M = 4e5f; // it is drawn beyond its reach

typedef struct {
    Node node;
    Bounds surface; // far below everything where there is no sea
    Color color;
} Sea;

// `centre` is where the kind's origin is in the world.
static void add_piece(Level *level, Kind kind, Bounds bounds, vec3s centre) {
    Convex box = {pose_at(glms_vec3_sub(bounds_centre(bounds), centre)), CONVEX_BOX,
                  .half_size = glms_vec3_scale(bounds_size(bounds), 0.5f)};
    kind.name = kind.plural = "";
    kind.centre = centre;
    kind.convexes = arena_copy(&level->arena, &box, 1, sizeof box);
    kind.convex_count = 1;
    kind.bounds = kind.drawn = bounds_around(box.pose.position, box.half_size);
    kind.radius_m = glms_vec3_norm(glms_vec3_add(glms_vec3_abs(box.pose.position), box.half_size));
    LIST_PUSH(level->scenery,
              (Placement){pose_at(centre), level->kinds.count, .tint = {255, 255, 255, 255}});
    LIST_PUSH(level->kinds, kind);
}

static Bounds bounds_of(TerrainPatch patch) {
    Bounds bounds = bounds_empty();
    for (int row = patch.row; row <= patch.row + TERRAIN_PATCH_CELLS; row++) {
        for (int column = patch.column; column <= patch.column + TERRAIN_PATCH_CELLS; column++)
            bounds = bounds_including(bounds, terrain_point(patch.terrain, column, row));
    }
    return bounds;
}

static bool is_hidden(TerrainPatch patch) {
    bool all = true;
    for (int i = 0; i < TERRAIN_PATCH_CELLS * TERRAIN_PATCH_CELLS; i++)
        all &= terrain_cell(patch.terrain, patch.column + i % TERRAIN_PATCH_CELLS,
                            patch.row + i / TERRAIN_PATCH_CELLS)
                   .is_hidden;
    return all;
}

static void add_patch(Level *level, TerrainPatch patch, Bounds bounds) {
    const Terrain *terrain = patch.terrain;
    if (patch.row == 0 || patch.column == 0 || patch.row + TERRAIN_PATCH_CELLS == terrain->rows ||
        patch.column + TERRAIN_PATCH_CELLS == terrain->columns)
        bounds.min.y = terrain_mesh_base_y(terrain);
    Kind kind = {.patch = arena_copy(&level->arena, &patch, 1, sizeof patch),
                 .surface = SURFACE_USUAL};
    add_piece(level, kind, bounds, bounds_centre(bounds));
}

static Sea read_sea(Catalog *catalog, Node node, const Terrain *terrain) {
    Sea sea = {node, {v3(0, -FLT_MAX, 0), v3(0, -FLT_MAX, 0)}, SEA_BLUE};
    if (!node_present(node) || !node_expect_keys(node, "level reach color"))
        return sea;
    double scale = catalog->parts.scale;
    sea.surface = bounds_grown(
        terrain->bounds, (float)(scale * node_number(node_get(node, "reach"), FIELD_LENGTH, 0)));
    sea.surface.min.y = sea.surface.max.y =
        terrain->corner.y +
        (float)(scale * node_number(node_require(node, "level", "-1"), FIELD_POSITION, 0));
    sea.color = palette_read(&catalog->palette, node_get(node, "color"), SEA_BLUE);
    return sea;
}

// Only the X and Z of the corners count.
static void add_water(Catalog *catalog, const Sea *sea, vec3s min, vec3s max) {
    Level *level = catalog->level;
    float thickness_m = SEA_SHEET_SHARE * bounds_size(sea->surface).x;
    vec3s middle = glms_vec3_center(min, max);
    Part part = {pose_at(v3(middle.x, sea->surface.max.y - thickness_m / 2, middle.z)),
                 {SHAPE_BOX, .size = v3(max.x - min.x, thickness_m, max.z - min.z)},
                 GLMS_VEC3_ONE,
                 sea->color,
                 TEXTURE_NONE,
                 .is_water = true};
    if (part.shape.size.x <= 0 || part.shape.size.z <= 0)
        return;
    Kind kind = kind_of_bare_parts(&catalog->parts, sea->node, (PartList){&part, 1, 1});
    LIST_PUSH(level->scenery,
              (Placement){pose_at(kind.centre), level->kinds.count, .tint = part.color});
    LIST_PUSH(level->kinds, kind);
}

// It is one solid, but is drawn only round the terrain and over patches that dip into it: a sheet
// under the whole island would cost a software rasteriser as much as the ground.
static void add_open_sea(Catalog *catalog, const Sea *sea, Bounds land) {
    Bounds all = sea->surface;
    if (all.min.x < land.min.x)
        all = bounds_grown(all, fminf(SEA_HORIZON_WIDTHS * bounds_size(all).x, FARTHEST_HORIZON_M));
    add_water(catalog, sea, all.min, v3(all.max.x, 0, land.min.z));
    add_water(catalog, sea, v3(all.min.x, 0, land.max.z), all.max);
    add_water(catalog, sea, v3(all.min.x, 0, land.min.z), v3(land.min.x, 0, land.max.z));
    add_water(catalog, sea, v3(land.max.x, 0, land.min.z), v3(all.max.x, 0, land.max.z));
    all = sea->surface;
    all.min.y -= SEA_DEPTH_SHARE * bounds_size(all).x;
    add_piece(catalog->level, (Kind){.solid = true, .surface = SURFACE_USUAL}, all,
              bounds_centre(all));
}

static void add_patch_row(Catalog *catalog, const Sea *sea, const Terrain *terrain, int row) {
    Bounds wet = bounds_empty();
    for (int column = 0; column < terrain->columns; column += TERRAIN_PATCH_CELLS) {
        TerrainPatch patch = {terrain, column, row};
        Bounds bounds = bounds_of(patch);
        bool shows = !is_hidden(patch), is_wet = shows && bounds.min.y < sea->surface.max.y;
        if (shows && bounds.max.y >= sea->surface.max.y)
            add_patch(catalog->level, patch, bounds);
        wet = is_wet ? bounds_merged(wet, bounds) : wet;
        if (is_wet && column + TERRAIN_PATCH_CELLS < terrain->columns)
            continue;
        if (wet.min.x < wet.max.x)
            add_water(catalog, sea, wet.min, wet.max);
        wet = bounds_empty();
    }
}

bool terrain_pieces_add(Catalog *catalog, const BaseChain *base_chain) {
    Level *level = catalog->level;
    TerrainLayer *layers = catalog->scope.terrain_layers;
    int count = 0;
    BASE_CHAIN_EACH (root, base_chain) {
        Node layer = node_get(*root, "terrain");
        count = node_present(node_get(layer, "size")) ? 0 : count;
        layers[count] = (TerrainLayer){.definition = layer};
        count += node_present(layer);
    }
    const Terrain *terrain =
        count > 0 ? terrain_read(&catalog->parts, layers, count, &level->fingerprint) : NULL;
    if (!terrain)
        return base_chain_ok(base_chain);
    catalog->scope.terrain = terrain;
    catalog->scope.terrain_layer_count = count;
    Node definition = layers[0].definition;
    LIST_PUSH(level->terrains, (PlacedTerrain){terrain, pose_at(V3_ZERO)});
    Kind ground = {.shell = terrain_shell(terrain, &level->arena),
                   .solid = true,
                   .surface = surface_read(definition, catalog->parts.scale, SURFACE_USUAL)};
    add_piece(level, ground, terrain->bounds, V3_ZERO);
    Sea sea = read_sea(catalog, node_get(definition, "sea"), terrain);
    if (node_present(sea.node) && node_ok(definition))
        add_open_sea(catalog, &sea, terrain->bounds);
    for (int row = 0; row < terrain->rows && node_ok(definition); row += TERRAIN_PATCH_CELLS)
        add_patch_row(catalog, &sea, terrain, row);
    return node_ok(definition);
}

static void lift(const Catalog *catalog, const TerrainLayer *layer, PlacementList things) {
    LIST_EACH (thing, things) {
        if (catalog->level->kinds.items[thing->kind].id && !thing->source.drops)
            thing->pose.position.y +=
                terrain_rise_m(catalog->scope.terrain, layer, thing->pose.position);
    }
}

void terrain_pieces_lift(Catalog *catalog, Node definition) {
    for (int i = 0; i < catalog->scope.terrain_layer_count; i++) {
        const TerrainLayer *layer = &catalog->scope.terrain_layers[i];
        if (layer->definition.value != definition.value || !layer->rises_m)
            continue;
        lift(catalog, layer, catalog->level->scenery);
        lift(catalog, layer, catalog->level->props);
        ground_forget(&catalog->scope.ground);
    }
}
