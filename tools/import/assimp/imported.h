// From assimp's scene to a reply: for FBX, OBJ, STL, PLY, Collada, 3DS and DirectX X.
#pragma once

#include "format.h"
#include "paint.h"
#include "platform/paths.h"

#include <assimp/scene.h>

typedef struct {
    const char *name; // assimp's
    int bone;
} NamedBone;

// One of assimp's meshes. Those that no node shows, or that have no triangle, are left out.
typedef struct {
    int triangles;
    int number; // in the reply; below 0 where it is left out
    int first_bone;
    const struct aiNode *first_node;
} ShownMesh;

typedef struct {
    const struct aiScene *source;
    FormatFamily family;
    bool from_blender;     // whose material colours are linear in every format
    LIST(NamedBone) bones; // in order of name, once they are sent
    ShownMesh *shown;
    LIST(int) mesh_order;
    int64_t triangles;
} ImportedScene;

typedef struct {
    MeshPaint paint;
    int uv_set;
    mat3s uv_transform; // from assimp's coordinates to ours
} Appearance;

void scene_send(const char *path, const ModelFormat *format, FileData data);

// Nodes come first: the rest refer to them.
void nodes_send(ImportedScene *scene);
int nodes_find(const ImportedScene *scene, const char *assimp_name);
mat4s nodes_matrix(const struct aiMatrix4x4 *matrix);

void meshes_send(ImportedScene *scene);
void clips_send(const ImportedScene *scene);

// Sends its picture, where that is new.
Appearance materials_look(const ImportedScene *scene, const struct aiMesh *mesh);

// A JSON object, or NULL for none.
struct json_object *properties_to_json(const struct aiMetadata *properties);
double properties_number(const struct aiMetadata *properties, const char *key, double fallback);
