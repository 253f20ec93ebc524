// Draws a small picture of a model on the processor. Only pictures that are asked for are made,
// which is a few in a frame, and the graphics card's own work is never broken off for one.
#pragma once

#include "level/mesh/mesh.h"

enum { SPRITE_SIDE = 32, SPRITE_SOURCE_DETAIL = 2 };

// Directions in a model's frame. They are lengths too where they say how far it reaches.
typedef struct {
    vec3s right, up, toward;
} SpriteAxes;

// A pixel's alpha is 0 for a hole. Otherwise its top bit says that it takes the tint, and the rest
// how far its face turns upward.
typedef struct {
    Color pixels[SPRITE_SIDE][SPRITE_SIDE]; // bottom row first
    vec3s least,
        most; // of the model along the axes, from the middle of its box; the picture spans them
} BakedSprite;

// For a look from along `toward`, which is a unit vector.
SpriteAxes sprite_axes(vec3s toward);
void sprite_bake(const MeshSet *set, int model, SpriteAxes axes, BakedSprite *sprite);
