// Writes glTF files for tests. Each function adds one thing and returns its number. `members` is
// printf's format for the inside of that thing's JSON object, with 'single quotes':
//
//     Glb glb = {0};
//     int red = glb_material(&glb, "'pbrMetallicRoughness': {'baseColorFactor': [1, 0, 0, 1]}");
//     int box = glb_box(&glb, v3(1, 2, 3), red);
//     glb_node(&glb, GLB_NONE, "'name': 'crate', 'mesh': %d, 'extras': {'mass': 2}", box);
//     Path path = glb_write(&glb, "crate.glb");
#pragma once

#include "level/animation/rig.h"
#include "png_bytes.h"

enum { GLB_NONE = -1, GLB_LIST_COUNT = 9 };

// Starts zeroed.
typedef struct {
    LIST(char *) lists[GLB_LIST_COUNT];
    LIST(int) parents;
    Bytes binary;
} Glb;

// Triangles of one material. All but `positions` may be NULL.
typedef struct {
    const vec3s *positions, *normals;
    const vec3s *colors; // linear
    const vec2s *uvs;
    const Skinning *skinning;
    int vertex_count;
    const uint32_t *indices;
    int index_count;
    int material; // or GLB_NONE
} GlbPrimitive;

typedef struct {
    int node;
    const char *path; // "translation", "rotation" or "scale"
    const float *times_s;
    const float *values; // three for each key, or four for a rotation
    int count;
    const char *interpolation; // NULL: "LINEAR"
} GlbChannel;

// Both return a texture, for 'baseColorTexture': {'index': %d}.
int glb_picture(Glb *glb, int width, int height, const uint8_t *rgba);
int glb_picture_file(Glb *glb, const char *uri);

int glb_material(Glb *glb, const char *members, ...) __attribute__((format(printf, 2, 3)));

int glb_mesh(Glb *glb, const GlbPrimitive *primitives, int count);
// A mesh about its centre, with normals, and the whole picture on each face.
int glb_box(Glb *glb, vec3s size, int material);

// `parent` is an earlier node, or GLB_NONE.
int glb_node(Glb *glb, int parent, const char *members, ...) __attribute__((format(printf, 3, 4)));

// `joints` are nodes. Give the skin to a node as 'skin': %d.
int glb_skin(Glb *glb, const int *joints, const mat4s *inverse_binds, int count);
int glb_clip(Glb *glb, const char *name, const GlbChannel *channels, int count);

// Writes it in the scratch folder, and leaves `glb` zeroed. A name that ends in .gltf gives JSON,
// with a .bin file beside it.
Path glb_write(Glb *glb, const char *name);
