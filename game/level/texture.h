// The pictures that parts carry. They are checked when a level is read, and decoded only for
// drawing.
#pragma once

#include "core/json/node.h"
#include "core/memory.h"
#include "core/sampling.h"
#include "level/model/image.h"
#include "platform/paths.h"

#include <stdint.h>

enum { TEXTURE_NONE = -1, TEXTURE_MAX_SIDE = 8192 };

typedef struct {
    const char *path; // NULL for one from a model
    Image image;      // no pixels: it is decoded from `path` for drawing
    Sampling sampling;
    bool is_live; // it has neither: the game draws it
} Texture;

typedef LIST(Texture) TextureList;

// Finds a picture that `name`'s file may use. One outside its folder is a fault; where one is
// missing, `real` is where to put it.
bool texture_locate(Node name, const char *typed, Path *real);

// Returns the picture's index in `paths`. A missing one is a warning and gives TEXTURE_NONE.
int texture_read(Node name, Arena *arena, TextureList *paths);

// The index of the one live picture, which is added if need be.
int texture_live(TextureList *textures);

// RGBA, top row first. Returns NULL, with a warning, for a damaged file.
uint8_t *texture_decode(const char *path, int *width, int *height);
// For a PNG that the game has shipped or made. Those are trusted, and a process for each is slow.
uint8_t *texture_decode_own(const char *path, int *width, int *height);
void texture_free(uint8_t *pixels);
