// A model file as it was read, in metres with Y up. The reading is done in another process,
// with limits on its time, its memory and the files that it may open, and all that comes back is
// checked: every index is in range and every number finite.
#pragma once

#include "core/memory.h"
#include "core/sampling.h"
#include "level/animation/rig.h"
#include "level/model/image.h"
#include "physics/vector.h"

enum { MODEL_LIMIT_MIB = 256, MODEL_MAX_TRIANGLES = 2000000, MODEL_NO_IMAGE = -1 };
enum { MODEL_PICTURE_SIDE = 2048 }; // larger ones are scaled down

// Of a mesh with no material and no colours of its own. White would be lost on the HUD's cards.
enum { MODEL_BARE_GREY = 170 };

typedef struct {
    vec3s position, normal;
    vec2s uv;    // from the picture's top left, with any texture transform applied
    Color color; // the vertex's own times its material's, in sRGB; a picture multiplies it
} ModelVertex;

// Triangles of one material, in the frame of the node that shows them.
typedef struct {
    const char *name;
    const ModelVertex *vertices;
    const Skinning
        *skinning; // one for each vertex, into `joints`; NULL where it only follows its node
    int vertex_count;
    const uint32_t *indices; // three a triangle, anticlockwise from the front
    int index_count;
    const Joint *joints; // where it is skinned, its node's own transform does not count
    int joint_count;
    int image;
    Sampling sampling; // the same for every mesh with that image
    bool two_sided, glows;
    bool cuts_out; // its picture's alpha makes holes; otherwise that is ignored
} ModelMesh;

// What a node has beyond its bone.
typedef struct {
    const int *meshes; // linked copies name the same ones
    int mesh_count;
    const char *properties; // its custom properties as a JSON object; NULL for none
} ModelNode;

// Starts zeroed.
typedef struct {
    Arena arena;
    const char *path;
    uint64_t fingerprint; // of all that can change its shape
    uint64_t cache_key;   // of it in the disk cache, or 0
    // Every node is a bone, numbered alike, and 0 is the root of all. It has no joints or sets, and
    // its `root` is the identity.
    Rig rig;
    const ModelNode *nodes;
    const ModelMesh *meshes;
    int mesh_count;
    const Image *images;
    int image_count;
    // The files that were read or looked for, itself among them.
    const char *const *sources;
    int source_count;
} ModelFile;

// Whether the name ends as a model's does, even one whose format is refused.
bool model_file_is_named(const char *path);

// Further files come only from the model's folder, from `level_folder` (which may be NULL) and from
// the shipped assets. A missing picture is a warning. Close it even where this fails.
bool model_file_open(ModelFile *file, const char *path, const char *level_folder, Error *error);
// The same for --props: through the disk cache, and with pictures of at most `picture_side`.
bool model_file_open_cached(ModelFile *file, const char *path, int picture_side, Error *error);
void model_file_close(ModelFile *file);
