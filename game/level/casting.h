// A figurine while it is being made: the chosen meshes of a model file, baked into one frame.
#pragma once

#include "level/model_shelf.h"

// One mesh as one node shows it.
typedef struct {
    const ModelMesh *mesh;
    int node, first_vertex;
    FigurineSection material;
    bool mirrored;
} CastPiece;

typedef LIST(uint32_t) IndexList;
typedef LIST(FigurineSection) SectionList;

typedef struct {
    const ModelFile *file;
    int top;      // the node whose frame it is in, or RIG_NO_BONE for the file's
    mat4s *rests; // for each node: from its frame to the file's
    mat4s root;   // from the file's frame to the kind's
    LIST(CastPiece) pieces;
    ModelVertex *vertices;
    int vertex_count;
    IndexList indices;
    SectionList sections;
    ModelVertex *bound; // this and the next are NULL unless it has a rig
    Skinning *skinning;
} Casting;

// Follows a definition's "node" and "alone". Destroy it even where this fails.
bool casting_begin(Casting *casting, ModelShelf *shelf, ShelvedModel *model, Node definition);
void casting_destroy(Casting *casting);

void casting_transform(Casting *casting, mat4s change);
Bounds casting_bounds(const Casting *casting);

// The bone with this name, or RIG_NO_BONE after failing at `name`. `what` is its word in errors.
int casting_find_bone(const Casting *casting, Node name, const char *what);
