// The model files of one load, each opened once however many kinds name it.
#pragma once

#include "level/level.h"
#include "platform/paths.h"

typedef struct {
    Path real_path;
    ModelFile file;
    int *textures; // for each image: its place in the level's, or TEXTURE_NONE until it is used
} CachedModel;

// A kind that takes its size from its file, whose units may be wrong.
typedef struct {
    Node definition;
    const Figurine *figurine;
} UnsizedKind;

// Starts zeroed but for its level, which gets the files' sources, fingerprints and pictures.
typedef struct ModelCache {
    Level *level;
    LIST(CachedModel *) models;
    LIST(UnsizedKind) unsized;
    int exhibitor_picture_side; // above 0: further files are an exhibitor's, and go through the
                                // disk cache
} ModelCache;

// `name` holds a path from its own file's folder. Returns NULL after failing there.
CachedModel *model_cache_open(ModelCache *cache, Node name);

// Adds a file that is open already, and that stays open for longer than the cache.
void model_cache_borrow(ModelCache *cache, const ModelFile *file);

// The index of the mesh's picture in the level's textures, or TEXTURE_NONE.
int model_cache_texture(ModelCache *cache, CachedModel *model, const ModelMesh *mesh);

void model_cache_close(ModelCache *cache);
