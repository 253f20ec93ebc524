#include "allowance.h"
#include "scene.h"

#include <assimp/version.h>
#include <meshoptimizer.h>
#include <string.h>

typedef struct {
    ModelVertex *vertices;
    Skinning *skinning; // NULL for none
    int vertex_count;
    uint32_t *indices;
    int index_count;
    LIST(Joint) joints;
} MeshPiece;

static vec3s vector_of(struct aiVector3D v) {
    return v3(v.x, v.y, v.z);
}

// Zero where it has no direction.
static vec3s unit_or_zero(vec3s v) {
    double length = sqrt((double)v.x * v.x + (double)v.y * v.y + (double)v.z * v.z);
    if (!isnormal(length))
        return V3_ZERO;
    return v3((float)(v.x / length), (float)(v.y / length), (float)(v.z / length));
}

static Color color_of(vec3s linear) {
    return (Color){materials_to_srgb(linear.x), materials_to_srgb(linear.y),
                   materials_to_srgb(linear.z), 255};
}

static void take_vertices(const ImportedScene *scene, const struct aiMesh *mesh, Appearance look,
                          MeshPiece *piece) {
    piece->vertex_count = (int)mesh->mNumVertices;
    piece->vertices = memory_zeroed(mesh->mNumVertices, sizeof *piece->vertices);
    // The normals in STL files are often wrong, and the format has only flat faces anyway.
    bool has_normals = mesh->mNormals && scene->format.family != FORMAT_STL;
    const struct aiVector3D *uvs = mesh->mTextureCoords[look.uv_set];
    Color plain = color_of(look.color);
    for (int i = 0; i < piece->vertex_count; i++) {
        ModelVertex *vertex = &piece->vertices[i];
        *vertex = (ModelVertex){.position = vector_of(mesh->mVertices[i]), .color = plain};
        if (has_normals)
            vertex->normal = unit_or_zero(vector_of(mesh->mNormals[i]));
        if (uvs && isfinite(uvs[i].x + uvs[i].y))
            vertex->uv = glms_vec2(glms_mat3_mulv(look.uv_transform, v3(uvs[i].x, uvs[i].y, 1)));
        if (mesh->mColors[0]) {
            vec3s own = v3(mesh->mColors[0][i].r, mesh->mColors[0][i].g, mesh->mColors[0][i].b);
            for (int c = 0; c < 3 && !scene->gltf; c++)
                own.raw[c] = materials_to_linear(own.raw[c]);
            vertex->color = color_of(glms_vec3_mul(own, look.color));
        }
    }
}

static void take_indices(const struct aiMesh *mesh, int triangles, MeshPiece *piece) {
    piece->indices = memory_zeroed((size_t)triangles * 3, sizeof *piece->indices);
    for (const struct aiFace *face = mesh->mFaces; face < mesh->mFaces + mesh->mNumFaces; face++) {
        for (int corner = 0; corner < 3 && face->mNumIndices == 3; corner++) {
            if (face->mIndices[corner] >= mesh->mNumVertices)
                reply_refuse("it is damaged (a face of \"%s\" lacks a vertex): export it again",
                             mesh->mName.data);
            piece->indices[piece->index_count++] = face->mIndices[corner];
        }
    }
}

// Keeps the heaviest, in order.
static void add_weight(Skinning *skinning, int joint, float weight) {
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
static void normalise_weights(MeshPiece *piece, int own_bone) {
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
            LIST_PUSH(piece->joints, (Joint){own_bone, glms_mat4_identity()});
    }
}

// assimp 5.4 builds an FBX bone's offset on the own transform of the mesh's parent, where the
// mesh's place in the scene belongs. Multiplying an offset by this puts it right.
static mat4s offset_correction(const ImportedScene *scene, const struct aiNode *node) {
    mat4s place = glms_mat4_identity();
    if (scene->format.family != FORMAT_FBX || aiGetVersionMajor() != 5 || aiGetVersionMinor() != 4)
        return place;
    for (const struct aiNode *above = node; above->mParent; above = above->mParent)
        place = glms_mat4_mul(nodes_matrix(&above->mTransformation), place);
    if (!node->mParent || !node->mParent->mParent)
        return place;
    return glms_mat4_mul(glms_mat4_inv(nodes_matrix(&node->mParent->mTransformation)), place);
}

static void take_skin(const ImportedScene *scene, const struct aiMesh *mesh, ShownMesh shown,
                      MeshPiece *piece) {
    if (mesh->mNumBones >= IMPORT_REPLY_MOST_JOINTS)
        reply_refuse("\"%s\" has %u bones: export only those that deform it", mesh->mName.data,
                     mesh->mNumBones);
    piece->skinning = memory_zeroed(mesh->mNumVertices, sizeof *piece->skinning);
    mat4s correction = offset_correction(scene, shown.first_node);
    for (unsigned i = 0; i < mesh->mNumBones; i++) {
        const struct aiBone *given = mesh->mBones[i];
        int bone = nodes_find(scene, given->mName.data);
        if (bone == RIG_NO_BONE)
            continue;
        for (unsigned w = 0; given->mWeights && w < given->mNumWeights; w++) {
            struct aiVertexWeight pull = given->mWeights[w];
            if (pull.mVertexId < mesh->mNumVertices && isfinite(pull.mWeight))
                add_weight(&piece->skinning[pull.mVertexId], piece->joints.count, pull.mWeight);
        }
        LIST_PUSH(piece->joints,
                  (Joint){bone, glms_mat4_mul(nodes_matrix(&given->mOffsetMatrix), correction)});
    }
    normalise_weights(piece, shown.first_bone);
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

static void send_mesh(ImportedScene *scene, const struct aiMesh *mesh, ShownMesh shown) {
    Appearance look = materials_look(scene, mesh);
    MeshPiece piece = {0};
    take_vertices(scene, mesh, look, &piece);
    take_indices(mesh, shown.triangles, &piece);
    if (mesh->mNumBones)
        take_skin(scene, mesh, shown, &piece);
    supply_normals(&piece);
    weld(&piece);

    reply_number(IMPORT_REPLY_MESH);
    reply_text(mesh->mName.data);
    reply_number(look.image);
    reply_number(look.flags);
    reply_list(piece.vertices, piece.vertex_count, sizeof(ModelVertex));
    reply_list(piece.skinning, piece.skinning ? piece.vertex_count : 0, sizeof(Skinning));
    reply_list(piece.indices, piece.index_count, sizeof(uint32_t));
    reply_list(piece.joints.items, piece.joints.count, sizeof(Joint));
    free(piece.vertices);
    free(piece.skinning);
    free(piece.indices);
    LIST_FREE(piece.joints);
}

void meshes_send(ImportedScene *scene) {
    allowance_add_time_for((size_t)scene->triangles * sizeof(uint32_t[3]));
    LIST_EACH (index, scene->mesh_order)
        send_mesh(scene, scene->source->mMeshes[*index], scene->shown[*index]);
}
