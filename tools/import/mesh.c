#include "mesh.h"

#include "reply.h"

#include <meshoptimizer.h>
#include <string.h>

// Zero where it has no direction.
static vec3s unit_or_zero(vec3s v) {
    double length = sqrt((double)v.x * v.x + (double)v.y * v.y + (double)v.z * v.z);
    if (!isnormal(length))
        return V3_ZERO;
    return v3((float)(v.x / length), (float)(v.y / length), (float)(v.z / length));
}

void mesh_add_weight(Skinning *skinning, int joint, float weight) {
    int slot = RIG_MOST_WEIGHTS;
    for (; slot > 0 && weight > skinning->weights[slot - 1]; slot--) {
        if (slot < RIG_MOST_WEIGHTS) {
            skinning->joints[slot] = skinning->joints[slot - 1];
            skinning->weights[slot] = skinning->weights[slot - 1];
        }
    }
    if (slot < RIG_MOST_WEIGHTS) {
        skinning->joints[slot] = (uint16_t)joint;
        skinning->weights[slot] = weight;
    }
}

// A vertex that no bone pulls follows the mesh's own node.
static void normalise_weights(MeshPiece *piece) {
    int own_joint = piece->joints.count;
    for (int i = 0; i < piece->vertex_count; i++) {
        Skinning *skinning = &piece->skinning[i];
        double sum = 0;
        for (int slot = 0; slot < RIG_MOST_WEIGHTS; slot++)
            sum += skinning->weights[slot];
        for (int slot = 0; slot < RIG_MOST_WEIGHTS && sum > 0; slot++)
            skinning->weights[slot] = (float)(skinning->weights[slot] / sum);
        if (sum > 0)
            continue;
        *skinning = (Skinning){.joints = {(uint16_t)own_joint}, .weights = {1}};
        if (piece->joints.count == own_joint)
            LIST_PUSH(piece->joints, (Joint){piece->own_bone, glms_mat4_identity()});
    }
}

static bool lacks_normal(const ModelVertex *vertex) {
    return glms_vec3_norm2(vertex->normal) == 0;
}

// Frees `items`, and returns one for each corner.
static void *spread(void *items, size_t size, const MeshPiece *piece) {
    if (!items)
        return NULL;
    char *corners = memory_zeroed((size_t)piece->index_count, size);
    for (int i = 0; i < piece->index_count; i++)
        memcpy(corners + i * size, (char *)items + piece->indices[i] * size, size);
    free(items);
    return corners;
}

// A corner without a normal gets its face's, so it can no longer share a vertex.
static void supply_normals(MeshPiece *piece) {
    bool lacking = false;
    for (int i = 0; i < piece->index_count && !lacking; i++)
        lacking = lacks_normal(&piece->vertices[piece->indices[i]]);
    if (!lacking)
        return;
    piece->vertices = spread(piece->vertices, sizeof *piece->vertices, piece);
    piece->skinning = spread(piece->skinning, sizeof *piece->skinning, piece);
    piece->vertex_count = piece->index_count;
    for (int i = 0; i < piece->index_count; i++) {
        piece->indices[i] = (uint32_t)i;
        if (!lacks_normal(&piece->vertices[i]))
            continue;
        const ModelVertex *face = &piece->vertices[i - i % 3];
        vec3s normal =
            unit_or_zero(glms_vec3_cross(glms_vec3_sub(face[1].position, face[0].position),
                                         glms_vec3_sub(face[2].position, face[0].position)));
        // Adding zero turns -0 into 0, which weld would tell apart.
        piece->vertices[i].normal = glms_vec3_norm2(normal) > 0 ? glms_vec3_adds(normal, 0) : V3_UP;
    }
}

// Joins vertices that are alike in everything, their weights included, and drops unused ones.
static void weld(MeshPiece *piece) {
    size_t count = (size_t)piece->vertex_count, corners = (size_t)piece->index_count;
    struct meshopt_Stream streams[] = {{piece->vertices, sizeof(ModelVertex), sizeof(ModelVertex)},
                                       {piece->skinning, sizeof(Skinning), sizeof(Skinning)}};
    unsigned *places = memory_zeroed(count, sizeof *places);
    piece->vertex_count = (int)meshopt_generateVertexRemapMulti(
        places, piece->indices, corners, count, streams, piece->skinning ? 2 : 1);
    meshopt_remapIndexBuffer(piece->indices, piece->indices, corners, places);
    meshopt_remapVertexBuffer(piece->vertices, piece->vertices, count, sizeof(ModelVertex), places);
    if (piece->skinning)
        meshopt_remapVertexBuffer(piece->skinning, piece->skinning, count, sizeof(Skinning),
                                  places);
    free(places);
}

int mesh_send(MeshPiece *piece, const char *name, MeshPaint paint) {
    static int sent_count;
    for (int i = 0; i < piece->index_count; i++) {
        if (piece->indices[i] >= (uint32_t)piece->vertex_count)
            reply_refuse("it is damaged (a face of \"%s\" lacks a vertex): export it again", name);
    }
    if (piece->joints.count >= IMPORT_REPLY_MOST_JOINTS)
        reply_refuse("\"%s\" has %d bones: export only those that deform it", name,
                     piece->joints.count);
    for (ModelVertex *vertex = piece->vertices; vertex < piece->vertices + piece->vertex_count;
         vertex++) {
        vertex->normal = unit_or_zero(vertex->normal);
        vertex->uv = isfinite(vertex->uv.x + vertex->uv.y) ? vertex->uv : (vec2s){0};
    }
    if (piece->skinning)
        normalise_weights(piece);
    supply_normals(piece);
    weld(piece);

    reply_number(IMPORT_REPLY_MESH);
    reply_text(name);
    reply_number(paint.image);
    reply_number(paint.flags | (paint.sampling.is_blocky ? IMPORT_REPLY_BLOCKY : 0));
    reply_number((int)paint.sampling.across);
    reply_number((int)paint.sampling.down);
    reply_list(piece->vertices, piece->vertex_count, sizeof(ModelVertex));
    reply_list(piece->skinning, piece->skinning ? piece->vertex_count : 0, sizeof(Skinning));
    reply_list(piece->indices, piece->index_count, sizeof(uint32_t));
    reply_list(piece->joints.items, piece->joints.count, sizeof(Joint));
    free(piece->vertices);
    free(piece->skinning);
    free(piece->indices);
    LIST_FREE(piece->joints);
    return sent_count++;
}
