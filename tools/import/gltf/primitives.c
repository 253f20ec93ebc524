// A primitive's triangles: plain or from Draco, with its morph targets as they stand, and its skin.
#include "gltf.h"

#include "allowance.h"
#include "draco.h"
#include "mesh.h"
#include "unshown.h"

#include <stdio.h>

#define DRACO "KHR_draco_mesh_compression"

enum { MODE_TRIANGLES = 4, MODE_STRIP, MODE_FAN };

typedef struct {
    Gltf *gltf;
    json_object *json;
    json_object *weights; // of its morph targets
    DracoMesh *draco;
    int vertex_count;
} Primitive;

static int mode_of(json_object *primitive) {
    return integer_or(member(primitive, "mode"), MODE_TRIANGLES);
}

static int triangles_in(int mode, int corners) {
    return mode < MODE_TRIANGLES || corners < 3 ? 0
           : mode == MODE_TRIANGLES             ? corners / 3
                                                : corners - 2;
}

int64_t gltf_count_triangles(const Gltf *gltf, json_object *mesh) {
    json_object *primitives = member(mesh, "primitives");
    int64_t triangles = 0;
    for (int i = 0; i < length_of(primitives); i++) {
        json_object *primitive = item(primitives, i), *indices = member(primitive, "indices");
        json_object *accessor =
            gltf_entry(gltf, "accessors",
                       indices ? indices : member(member(primitive, "attributes"), "POSITION"));
        triangles += triangles_in(mode_of(primitive), integer_or(member(accessor, "count"), 0));
    }
    return triangles;
}

static GltfArray from_draco(const Primitive *primitive, int id, json_object *accessor) {
    GltfArray array = {NULL, draco_point_count(primitive->draco),
                       draco_width(primitive->draco, id)};
    if (!array.width)
        gltf_refuse("its Draco mesh lacks an attribute");
    array.values = memory_zeroed((size_t)array.count, (size_t)array.width * sizeof(double));
    draco_read_attribute(primitive->draco, id, array.values);
    gltf_normalise(accessor, array);
    return array;
}

static void add_morph_targets(const Primitive *primitive, const char *name, GltfArray array) {
    for (int i = 0; i < length_of(primitive->weights); i++) {
        double weight = number_or(item(primitive->weights, i), 0);
        json_object *number = member(item(member(primitive->json, "targets"), i), name);
        if (weight == 0 || !number)
            continue;
        GltfArray change = gltf_accessor(primitive->gltf, number);
        if (change.count != array.count || change.width > array.width)
            gltf_refuse("a morph target does not fit its mesh");
        for (size_t n = 0; n < (size_t)change.count * (size_t)change.width; n++)
            array.values[n / (size_t)change.width * (size_t)array.width +
                         n % (size_t)change.width] += weight * change.values[n];
        free(change.values);
    }
}

// Empty where it has none. `set` is added to the name, unless it is below 0.
static GltfArray attribute(const Primitive *primitive, const char *stem, int set, int least_width) {
    char name[32];
    snprintf(name, sizeof name, "%s", stem);
    if (set >= 0)
        snprintf(name, sizeof name, "%s_%d", stem, set);
    json_object *number = member(member(primitive->json, "attributes"), name),
                *id = member(member(extension(primitive->json, DRACO), "attributes"), name);
    if (!number)
        return (GltfArray){0};
    GltfArray array = primitive->draco && id
                          ? from_draco(primitive, integer_or(id, 0),
                                       gltf_entry(primitive->gltf, "accessors", number))
                          : gltf_accessor(primitive->gltf, number);
    if (array.width < least_width || array.count < primitive->vertex_count)
        gltf_refuse("%s has too few numbers", name);
    add_morph_targets(primitive, name, array);
    return array;
}

static const double *element(GltfArray array, int index) {
    return array.values + (size_t)index * (size_t)array.width;
}

static vec3s vector_at(GltfArray array, int index) {
    const double *value = element(array, index);
    return v3((float)value[0], (float)value[1], (float)value[2]);
}

static void take_vertices(Primitive *primitive, const GltfLook *look, MeshPiece *piece) {
    GltfArray positions = attribute(primitive, "POSITION", -1, 3);
    piece->vertex_count = primitive->vertex_count = positions.count;
    piece->vertices = memory_zeroed((size_t)positions.count, sizeof *piece->vertices);
    GltfArray normals = attribute(primitive, "NORMAL", -1, 3),
              colors = attribute(primitive, "COLOR", 0, 3),
              uvs = attribute(primitive, "TEXCOORD", look->uv_set, 2);
    Color plain = paint_color(look->paint.color);
    for (int i = 0; i < positions.count; i++) {
        ModelVertex *vertex = &piece->vertices[i];
        *vertex = (ModelVertex){.position = vector_at(positions, i), .color = plain};
        if (normals.count)
            vertex->normal = vector_at(normals, i);
        if (uvs.count)
            vertex->uv = glms_vec2(glms_mat3_mulv(
                look->uv_transform, v3((float)element(uvs, i)[0], (float)element(uvs, i)[1], 1)));
        if (colors.count)
            vertex->color = paint_color(glms_vec3_mul(vector_at(colors, i), look->paint.color));
        if (look->heeds_alpha && colors.width == 4 && element(colors, i)[3] < 0.99)
            unshown_add("the alpha of COLOR_0");
    }
    free(positions.values);
    free(normals.values);
    free(colors.values);
    free(uvs.values);
}

static void take_indices(const Primitive *primitive, MeshPiece *piece) {
    GltfArray order = {0};
    if (primitive->draco) {
        order.count = draco_corner_count(primitive->draco);
        order.values = memory_zeroed((size_t)order.count, sizeof(double));
        draco_read_corners(primitive->draco, order.values);
    } else {
        order = gltf_accessor(primitive->gltf, member(primitive->json, "indices"));
    }
    int mode = primitive->draco ? MODE_TRIANGLES : mode_of(primitive->json),
        triangles = triangles_in(mode, order.values ? order.count : piece->vertex_count);
    allowance_check_triangles(triangles);
    piece->indices = memory_zeroed((size_t)triangles, sizeof(uint32_t[3]));
    for (int i = 0; i < triangles; i++) {
        const int *corners = mode == MODE_TRIANGLES ? (int[]){3 * i, 3 * i + 1, 3 * i + 2}
                             : mode == MODE_STRIP   ? (int[]){i, i + 1 + i % 2, i + 2 - i % 2}
                                                    : (int[]){i + 1, i + 2, 0};
        for (int corner = 0; corner < 3; corner++) {
            double index = order.values ? order.values[corners[corner]] : corners[corner];
            piece->indices[piece->index_count++] =
                index >= 0 && index < UINT32_MAX ? (uint32_t)index : UINT32_MAX;
        }
    }
    free(order.values);
}

// Without bind matrices, each is the identity.
static void take_joints(Gltf *gltf, json_object *skin, MeshPiece *piece) {
    json_object *nodes = member(skin, "joints");
    GltfArray binds = gltf_accessor(gltf, member(skin, "inverseBindMatrices"));
    if (binds.values && (binds.width != 16 || binds.count < length_of(nodes)))
        gltf_refuse("a skin has too few bind matrices");
    for (int i = 0; i < length_of(nodes); i++) {
        bool is_shown = gltf_entry(gltf, "nodes", item(nodes, i)) &&
                        gltf->bones[integer_or(item(nodes, i), 0)] != RIG_NO_BONE;
        Joint joint = {is_shown ? gltf->bones[integer_or(item(nodes, i), 0)] : piece->own_bone,
                       glms_mat4_identity()};
        for (int n = 0; n < 16 && binds.values && is_shown; n++)
            joint.inverse_bind.raw[n / 4][n % 4] = (float)element(binds, i)[n];
        LIST_PUSH(piece->joints, joint);
    }
    free(binds.values);
}

static void take_skin(const Primitive *primitive, json_object *skin, MeshPiece *piece) {
    take_joints(primitive->gltf, skin, piece);
    piece->skinning = memory_zeroed((size_t)piece->vertex_count, sizeof *piece->skinning);
    for (int set = 0, count = 1; count > 0; set++) {
        GltfArray joints = attribute(primitive, "JOINTS", set, 4),
                  weights = attribute(primitive, "WEIGHTS", set, 4);
        count = joints.count && weights.count ? piece->vertex_count : 0;
        for (int i = 0; i < 4 * count; i++) {
            double joint = element(joints, i / 4)[i % 4];
            float weight = (float)element(weights, i / 4)[i % 4];
            if (joint >= 0 && joint < piece->joints.count && isfinite(weight))
                mesh_add_weight(&piece->skinning[i / 4], (int)joint, weight);
        }
        free(joints.values);
        free(weights.values);
    }
}

static DracoMesh *open_draco(Gltf *gltf, json_object *packing) {
    FileData data = gltf_view(gltf, member(packing, "bufferView"));
    DracoMesh *mesh = draco_decode(data.bytes, data.size);
    if (!mesh)
        gltf_refuse("its Draco mesh cannot be decoded");
    return mesh;
}

int gltf_send_primitive(Gltf *gltf, json_object *node, json_object *json, int bone) {
    json_object *mesh = gltf_entry(gltf, "meshes", member(node, "mesh")),
                *attributes = member(json, "attributes");
    if (mode_of(json) < MODE_TRIANGLES)
        unshown_add("points and lines");
    if (mode_of(json) < MODE_TRIANGLES || !member(attributes, "POSITION"))
        return -1;
    GltfLook look = gltf_look(gltf, json);
    if (look.is_invisible)
        return -1;
    Primitive primitive = {
        gltf, json, member(member(node, "weights") ? node : mesh, "weights"),
        .draco = extension(json, DRACO) ? open_draco(gltf, extension(json, DRACO)) : NULL};
    MeshPiece piece = {.own_bone = bone};
    take_vertices(&primitive, &look, &piece);
    take_indices(&primitive, &piece);
    if (member(node, "skin") && member(attributes, "JOINTS_0"))
        take_skin(&primitive, gltf_entry(gltf, "skins", member(node, "skin")), &piece);
    draco_destroy(primitive.draco);
    return piece.index_count ? mesh_send(&piece, text_of(member(mesh, "name")), look.paint) : -1;
}
