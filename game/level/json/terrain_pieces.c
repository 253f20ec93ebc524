#include "level/json/terrain_pieces.h"

#include "level/mesh/terrain_mesh.h"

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

static void add_patch(Level *level, TerrainPatch patch) {
    const Terrain *terrain = patch.terrain;
    Bounds bounds = bounds_empty();
    for (int row = patch.row; row <= patch.row + TERRAIN_PATCH_CELLS; row++) {
        for (int column = patch.column; column <= patch.column + TERRAIN_PATCH_CELLS; column++) {
            bounds = bounds_including(bounds, terrain_point(terrain, column, row));
            if (row % terrain->rows == 0 || column % terrain->columns == 0)
                bounds.min.y = terrain_mesh_base_y(terrain);
        }
    }
    Kind kind = {.patch = arena_copy(&level->arena, &patch, 1, sizeof patch),
                 .surface = SURFACE_USUAL};
    add_piece(level, kind, bounds, bounds_centre(bounds));
}

bool terrain_pieces_add(Catalog *catalog, Node definition) {
    Level *level = catalog->level;
    if (node_present(definition))
        level->terrain = terrain_read(&catalog->parts, definition, &level->fingerprint);
    const Terrain *terrain = level->terrain;
    if (!terrain)
        return node_ok(definition);
    Kind ground = {.shell = terrain_shell(terrain, &level->arena),
                   .solid = true,
                   .surface = surface_read(definition, catalog->parts.scale, SURFACE_USUAL)};
    add_piece(level, ground, terrain->bounds, V3_ZERO);
    for (int row = 0; row < terrain->rows; row += TERRAIN_PATCH_CELLS) {
        for (int column = 0; column < terrain->columns; column += TERRAIN_PATCH_CELLS)
            add_patch(level, (TerrainPatch){terrain, column, row});
    }
    return node_ok(definition);
}
