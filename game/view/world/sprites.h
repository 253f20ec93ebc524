// Small things, each as two triangles with a picture of it from nearly the right side, all in one
// call. They are most of a wide view, and a software rasteriser pays for every triangle.
#pragma once

#include "gfx/instances.h"
#include "view/world/sprite_baking.h"

// One square of the atlas.
typedef enum { SPRITES_SMALL, SPRITES_LARGE, SPRITE_SIZE_COUNT, SPRITES_NONE = -1 } SpriteSize;

typedef struct {
    int key;           // a model and a direction, counted from 1; 0 while it is empty
    unsigned picture;  // in which it was last used
    vec3s least, most; // as BakedSprite has them, but as shares of the model's reach
} SpriteCell;

typedef struct {
    vec3s position;
    vec2s uv;
    Color paint;
    float rotation[4];
    float haze;
} SpriteCorner;

typedef struct {
    SpriteSize size;
    const MeshSet *set;
    uint16_t *cell_of_key; // counted from 1
    LIST(SpriteCell) cells;
    int next_to_replace;
    unsigned picture;
    LIST(SpriteCorner) corners;
    GpuPass pass;
    GpuHandle atlas;
} Sprites;

bool sprites_init(Sprites *sprites, SpriteSize size, Error *error);
void sprites_destroy(Sprites *sprites);
// The set must keep its vertices.
void sprites_use(Sprites *sprites, const MeshSet *set);

// `stands_clear` is for a thing that is not sunk in another. Fails where the atlas is full.
bool sprites_add(Sprites *sprites, int model, const Instance *instance, bool stands_clear);
// Forgets them too. Returns the number of triangles.
int sprites_draw(Sprites *sprites, const Instances *view);
