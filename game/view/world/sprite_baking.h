// Draws a small picture of a model on the processor. Only pictures that are asked for are made,
// which is a few in a frame, and the graphics card's own work is never broken off for one.
#pragma once

#include "level/mesh/mesh.h"

enum { SPRITE_MOST_SIDE = 64 };

// Directions in a model's frame. They are lengths too where they say how far it reaches.
typedef struct {
    vec3s right, up, toward;
} SpriteAxes;

// A pixel's alpha is 0 for a hole. Otherwise its top bit says that it takes the tint, and the rest
// is 1 + its face's normal in the model's frame: three digits in base 5, each from -1 to 1.
typedef struct {
    Color pixels[SPRITE_MOST_SIDE * SPRITE_MOST_SIDE]; // `side` to a row, from the bottom
    vec3s least, most; // what it reaches along the axes, from the middle of the model's box
} BakedSprite;

// For an eye in that unit direction.
SpriteAxes sprite_axes(vec3s toward);

// Of that level of detail, which must have triangles.
void sprite_bake(const MeshSet *set, int model, int detail, SpriteAxes axes, int side,
                 BakedSprite *sprite);
