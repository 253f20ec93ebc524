// A level's "terrain": a grid of heights, made from hills and a picture. docs/terrain.md describes
// the keys.
#pragma once

#include "level/part.h"
#include "physics/convex.h"

enum { TERRAIN_PATCH_CELLS = 16 };

typedef struct {
    Color paint; // clear where it takes the terrain's own colours
    bool is_hidden;
} TerrainCell;

// Each cell is two triangles, which meet along the diagonal from its least corner to its greatest.
typedef struct {
    vec3s corner;             // its least X and Z, at the height of `at`
    vec2s cell_m;             // along X and Z
    int columns, rows;        // of cells, in whole patches
    const vec3s *points;      // in the world, row by row from the least Z
    const TerrainCell *cells; // in the same order
    Bounds bounds;
    const Color *colors; // from its lowest ground to its highest
    int color_count;
    Color steep_color;
    float steep_rad; // from which ground takes that colour
} Terrain;

// A square of cells, which is drawn at one level of detail.
typedef struct {
    const Terrain *terrain;
    int column, row; // of its first cell
} TerrainPatch;

// One file's "terrain". The first defines the ground, and any others add hills to it.
typedef struct {
    Node definition;
    int hill_count;
    const float *rises_m; // at each point, where its hills lift what stood there before; or NULL
} TerrainLayer;

// NULL after failing. Its picture, if it has one, goes into `fingerprint`.
const Terrain *terrain_read(PartReader *reader, TerrainLayer *layers, int count,
                            uint64_t *fingerprint);
float terrain_rise_m(const Terrain *terrain, const TerrainLayer *layer, vec3s point);
const Shell *terrain_shell(const Terrain *terrain, Arena *arena);
// The height within a cell that is `step` cells wide, at shares of its width along X and Z.
float terrain_cell_y(const Terrain *terrain, int column, int row, int step, vec2s within);
// How far a point is under the ground; 0 where it is not.
float terrain_depth_m(const Terrain *terrain, vec3s point);

static inline TerrainCell terrain_cell(const Terrain *terrain, int column, int row) {
    return terrain->cells[row * terrain->columns + column];
}

static inline vec3s terrain_point(const Terrain *terrain, int column, int row) {
    return terrain->points[row * (terrain->columns + 1) + column];
}
