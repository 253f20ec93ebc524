// From a glTF 2.0 file to a reply. assimp is not used for it: each of its versions misreads other
// parts of the format, and says nothing of what it leaves out.
#pragma once

#include "core/file.h"
#include "members.h"
#include "paint.h"
#include "platform/paths.h"

typedef struct {
    json_object *root;
    FileData binary;           // a GLB file's own buffer
    FileData *buffers, *views; // each without bytes until it is used
    int *bones;                // for each node: its number in the reply, or RIG_NO_BONE
} Gltf;

// An accessor's elements. The caller frees the values.
typedef struct {
    double *values; // which hold any index or float exactly
    int count, width;
} GltfArray;

typedef struct {
    MeshPaint paint;
    int uv_set;
    mat3s uv_transform;
    bool heeds_alpha, is_invisible;
} GltfLook;

void gltf_send(FileData data);
// The entry of a top-level list that `number` refers to, or NULL where there is no number.
json_object *gltf_entry(const Gltf *gltf, const char *list, json_object *number);
// Refuses the file as damaged, for this reason.
_Noreturn void gltf_refuse(const char *format, ...) __attribute__((format(printf, 1, 2)));

// A "data:" address's bytes, which the caller frees. No bytes for any other address.
FileData gltf_inline_bytes(const char *uri);
FileData gltf_view(Gltf *gltf, json_object *number);
// Empty where there is no number.
GltfArray gltf_accessor(Gltf *gltf, json_object *number);
// Scales whole numbers to 0..1 or -1..1, where the accessor says so.
void gltf_normalise(json_object *accessor, GltfArray array);

void gltf_send_nodes(Gltf *gltf);
int64_t gltf_count_triangles(const Gltf *gltf, json_object *mesh);
// A primitive, as `node` shows it. Returns its number in the reply, or one below 0 where nothing of
// it is shown.
int gltf_send_primitive(Gltf *gltf, json_object *node, json_object *json, int bone);
// Sends its picture, where that is new.
GltfLook gltf_look(Gltf *gltf, json_object *primitive);
void gltf_send_clips(Gltf *gltf);
