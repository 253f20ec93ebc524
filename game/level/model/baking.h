// A figurine while it is being made: the chosen meshes of a model file, baked into one frame.
#pragma once

#include "level/model/hull.h"
#include "level/model/model_cache.h"

// One mesh as one node shows it.
typedef struct {
    const ModelMesh *mesh;
    int node, first_vertex;
    FigurineSection material;
    bool mirrored;
} BakedPiece;

typedef LIST(uint32_t) IndexList;
typedef LIST(FigurineSection) SectionList;

typedef struct {
    const ModelFile *file;
    int top;      // the node whose frame it is in, or RIG_NO_BONE for the file's
    mat4s *rests; // for each node: from its frame to the file's
    mat4s root;   // from the file's frame to the kind's
    LIST(BakedPiece) pieces;
    ModelVertex *vertices;
    int vertex_count;
    IndexList indices;
    SectionList sections;
    ModelVertex *bound; // this and the next are NULL unless it has a rig
    Skinning *skinning;
} Baking;

// Follows a definition's "node" and "alone". Destroy it even where this fails.
bool baking_begin(Baking *baking, ModelCache *cache, CachedModel *model, Node definition);
void baking_destroy(Baking *baking);

void baking_transform(Baking *baking, mat4s change);
// Of its vertices as they now lie. Fails where they are all on one line.
bool baking_hull(const Baking *baking, Hull *hull);
// For what is made of it as it now lies, in the disk cache.
uint64_t baking_cache_key(const Baking *baking, const char *what);
Bounds baking_bounds(const Baking *baking);

// The bone with this name, or RIG_NO_BONE after failing at `name`. `what` is its word in errors.
int baking_find_bone(const Baking *baking, Node name, const char *what);
