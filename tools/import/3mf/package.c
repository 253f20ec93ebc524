#include "package.h"

#include "allowance.h"
#include "lib3mf.h"
#include "mesh.h"
#include "node.h"
#include "picture.h"
#include "platform/paths.h"
#include "reply.h"
#include "unshown.h"

#include <stdio.h>
#include <string.h>

#ifdef KOROKORO_LIB3MF
// An object has a mesh for each of its pictures, and one for none.
typedef struct {
    uint32_t object;
    LIST(int) meshes;
} SentObject;

typedef struct {
    int parents[IMPORT_REPLY_MOST_DEPTH + 1]; // by depth
    LIST(SentObject) objects;
    int64_t triangles;
} PackageWalk;

static bool decode_picture(const void *source, Image *image, Error *why) {
    const Lib3mfPicture *picture = source;
    return picture->bytes ? picture_decode((FileData){(char *)picture->bytes, picture->size},
                                           "a picture in it", image, why)
                          : error_set(why, "a picture is missing from it: export it again");
}

static Wrap wrap_of(const Lib3mfPicture *picture, int axis) {
    return picture->mirrors[axis] ? WRAP_MIRROR : picture->clamps[axis] ? WRAP_CLAMP : WRAP_REPEAT;
}

static MeshPaint paint_of(uint32_t number) {
    MeshPaint paint = paint_bare(true);
    if (!number)
        return paint;
    Lib3mfPicture picture = lib3mf_picture(number);
    char key[16];
    snprintf(key, sizeof key, "%u", number);
    paint_add_picture(&paint,
                      (PictureUse){key,
                                   {wrap_of(&picture, 0), wrap_of(&picture, 1), picture.is_blocky},
                                   1,
                                   decode_picture,
                                   &picture});
    return paint;
}

static ModelVertex vertex_of(const Lib3mfCorner *corner, bool has_picture) {
    const uint8_t *rgba = corner->rgba;
    uint8_t plain = has_picture ? 255 : MODEL_BARE_GREY;
    bool has_color = rgba[0] | rgba[1] | rgba[2] | rgba[3];
    if (has_color && rgba[3] < 255)
        unshown_add("transparency");
    return (ModelVertex){.position =
                             v3(corner->position[0], corner->position[1], corner->position[2]),
                         .uv = {{corner->uv[0], 1 - corner->uv[1]}},
                         .color = has_color ? (Color){rgba[0], rgba[1], rgba[2], 255}
                                            : (Color){plain, plain, plain, 255}};
}

// Sends the triangles that have the first one's picture, and returns how many others are left.
static int send_some(const char *name, Lib3mfTriangle *triangles, int count, SentObject *sent) {
    uint32_t picture = triangles[0].picture;
    MeshPaint paint = paint_of(picture);
    MeshPiece piece = {.vertices = memory_zeroed(3 * (size_t)count, sizeof(ModelVertex)),
                       .indices = memory_zeroed(3 * (size_t)count, sizeof(uint32_t))};
    int left = 0;
    for (const Lib3mfTriangle *triangle = triangles; triangle < triangles + count; triangle++) {
        for (int corner = 0; corner < 3 && triangle->picture == picture; corner++) {
            piece.indices[piece.index_count++] = (uint32_t)piece.vertex_count;
            piece.vertices[piece.vertex_count++] =
                vertex_of(&triangle->corners[corner], paint.image != MODEL_NO_IMAGE);
        }
        if (triangle->picture != picture)
            triangles[left++] = *triangle;
    }
    LIST_PUSH(sent->meshes, mesh_send(&piece, name, paint));
    return left;
}

static SentObject send_object(PackageWalk *walk, const Lib3mfPart *part) {
    LIST_EACH (sent, walk->objects) {
        if (sent->object == part->object)
            return *sent;
    }
    SentObject sent = {.object = part->object};
    allowance_add_time_for((size_t)part->triangle_count * sizeof(Lib3mfTriangle));
    Lib3mfTriangle *triangles = memory_zeroed((size_t)part->triangle_count, sizeof *triangles);
    lib3mf_triangles(part->object, triangles);
    for (int left = part->triangle_count; left > 0;)
        left = send_some(part->name, triangles, left, &sent);
    free(triangles);
    LIST_PUSH(walk->objects, sent);
    return sent;
}

static void send_part(const Lib3mfPart *part, void *context) {
    PackageWalk *walk = context;
    node_check_depth(part->depth + 1);
    allowance_check_triangles(walk->triangles += part->triangle_count);
    if (part->has_beams)
        unshown_add("beam lattices");
    SentObject sent = part->triangle_count ? send_object(walk, part) : (SentObject){0};
    mat4s rows = glms_mat4_identity();
    memcpy(rows.raw, part->transform, sizeof part->transform);
    walk->parents[part->depth + 1] = node_send(
        (Bone){part->name, walk->parents[part->depth], node_decompose(glms_mat4_transpose(rows))},
        (ModelNode){sent.meshes.items, sent.meshes.count, NULL});
}

void package_send(FileData data) {
    enum { USUAL_PACKING = 10 };
    allowance_add_time_for(USUAL_PACKING * data.size);
    const char *fault = lib3mf_open(data.bytes, data.size);
    if (fault)
        reply_refuse("it cannot be read as 3MF, and may be cut short (%.200s): open it in a "
                     "slicer, and export it as STL",
                     fault);
    for (int i = 0; lib3mf_warning(i); i++) {
        // Most slicers leave out the first, and add the second.
        if (!strstr(lib3mf_warning(i), "UUID") && !strstr(lib3mf_warning(i), "Attribute"))
            unshown_add(paths_format("what lib3mf calls \"%.40s\"", lib3mf_warning(i)).text);
    }
    // 3MF has Z up.
    Transform frame = {glms_quatv(-GLM_PI_2f, v3(1, 0, 0)), V3_ZERO,
                       glms_vec3_broadcast((float)lib3mf_unit_m())};
    static PackageWalk walk;
    walk.parents[0] = node_send((Bone){"", RIG_NO_BONE, frame}, (ModelNode){0});
    lib3mf_visit(send_part, &walk);
    if (!walk.triangles)
        reply_refuse("it holds no mesh to build: export the model itself, and not what was sliced");
}
#else
void package_send(FileData data) {
    (void)data;
    reply_refuse(
        "3MF cannot be read by this build, which lacks lib3mf 1: export it as STL or glTF");
}
#endif
