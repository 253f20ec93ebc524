// The model files of one load, each opened once however many kinds name it.
#pragma once

#include "base/paths.h"
#include "level/level.h"

typedef struct {
    Path real_path;
    ModelFile file;
    int *textures; // for each image: its place in the level's, or TEXTURE_NONE until it is used
} ShelvedModel;

// A kind that takes its size from its file, whose units may be wrong.
typedef struct {
    Node definition;
    const Figurine *figurine;
} UnsizedKind;

// Starts zeroed but for its level, which gets the files' sources, fingerprints and pictures.
typedef struct ModelShelf {
    Level *level;
    LIST(ShelvedModel *) models;
    LIST(UnsizedKind) unsized;
} ModelShelf;

// `name` holds a path from its own file's folder. Returns NULL after failing there.
ShelvedModel *model_shelf_open(ModelShelf *shelf, Node name);

// Shelves a file that is open already, and that stays open for longer than the shelf.
void model_shelf_borrow(ModelShelf *shelf, const ModelFile *file);

// The image's index in the level's textures; TEXTURE_NONE for MODEL_NO_IMAGE.
int model_shelf_texture(ModelShelf *shelf, ShelvedModel *model, int image);

void model_shelf_close(ModelShelf *shelf);
