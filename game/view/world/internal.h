// What the files that draw a scene share.
#pragma once

#include "gfx/flats.h"
#include "gfx/shadows.h"
#include "view/world/figurines.h"
#include "view/world/models.h"
#include "view/world/occlusion.h"
#include "view/world/palettes.h"
#include "view/world/scene.h"
#include "view/world/sight.h"
#include "view/world/sprites.h"

// The bits of a shader's number.
enum { PART_TEXTURED = 1, PART_RIGGED = 2, PART_SHADERS = 4 };

typedef struct {
    Instance instance;
    SpriteSize sprite;
    float reach_m;   // where a clip moves it; otherwise 0
    Outline outline; // once it has been looked for among the depths
} Added;
typedef LIST(Added) AddedList;

struct Scene {
    Models models;
    Figurines figurines;
    Palettes palettes;
    Shadows shadows;
    Flats flats;
    Sprites sprites[SPRITE_SIZE_COUNT];
    Occlusion occlusion;
    bool spares_triangles;
    Branding *branding; // NULL without a logo
    const Level *level;
    GpuHandle programs[PART_SHADERS];
    GpuHandle live_picture;
    float live_px;
    Grade grade;
    Instances instances;
    Peephole peephole;
    View view;
    Viewport viewport;
    mat4s sun_view_projection;
    Sight sight;
    float world_detail, detail;
    AddedList added[LAYER_COUNT];
    LIST(Instance) chosen, sorted;
    LIST(int) batch_ends; // a batch is one mesh
};

static inline int batch_count(const Scene *scene) {
    return scene->models.set.models.count * MESH_DETAIL_LEVELS;
}

// The coarsest mesh of a kind of parts is drawn at rest.
static inline bool is_rigged(const Kind *kind, int detail) {
    return kind->rig && (kind->figurine || detail < MESH_DETAIL_LEVELS - 1);
}

// Each returns the number of triangles drawn. Sprites are only added, for sprites_draw.
int batches_draw_all(Scene *scene, Layer layer);
int batches_draw_unhidden(Scene *scene, Layer layer);
