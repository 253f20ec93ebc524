#include "allowance.h"
#include "imported.h"
#include "mesh.h"
#include "unshown.h"

#include <assimp/version.h>

static vec3s vector_of(struct aiVector3D v) {
    return v3(v.x, v.y, v.z);
}

static void take_vertices(const ImportedScene *scene, const struct aiMesh *mesh, Appearance look,
                          MeshPiece *piece) {
    piece->vertex_count = (int)mesh->mNumVertices;
    piece->vertices = memory_zeroed(mesh->mNumVertices, sizeof *piece->vertices);
    // The normals in STL files are often wrong, and the format has only flat faces anyway.
    bool has_normals = mesh->mNormals && scene->family != FORMAT_STL;
    const struct aiVector3D *uvs = mesh->mTextureCoords[look.uv_set];
    const struct aiColor4D *colors = mesh->mColors[0];
    Color plain = paint_color(look.paint.color);
    for (int i = 0; i < piece->vertex_count; i++) {
        ModelVertex *vertex = &piece->vertices[i];
        *vertex = (ModelVertex){.position = vector_of(mesh->mVertices[i]), .color = plain};
        if (has_normals)
            vertex->normal = vector_of(mesh->mNormals[i]);
        if (uvs)
            vertex->uv = glms_vec2(glms_mat3_mulv(look.uv_transform, v3(uvs[i].x, uvs[i].y, 1)));
        if (colors)
            vertex->color = paint_color(glms_vec3_mul(
                paint_linear(v3(colors[i].r, colors[i].g, colors[i].b)), look.paint.color));
    }
    if (mesh->mNumAnimMeshes)
        unshown_add("shape keys");
}

static void take_indices(const struct aiMesh *mesh, int triangles, MeshPiece *piece) {
    piece->indices = memory_zeroed((size_t)triangles * 3, sizeof *piece->indices);
    for (const struct aiFace *face = mesh->mFaces; face < mesh->mFaces + mesh->mNumFaces; face++) {
        for (int corner = 0; corner < 3 && face->mNumIndices == 3; corner++)
            piece->indices[piece->index_count++] = face->mIndices[corner];
    }
}

// assimp 5.4 builds an FBX bone's offset on the own transform of the mesh's parent, where the
// mesh's place in the scene belongs. Multiplying an offset by this puts it right.
static mat4s offset_correction(const ImportedScene *scene, const struct aiNode *node) {
    mat4s place = glms_mat4_identity();
    if (scene->family != FORMAT_FBX || aiGetVersionMajor() != 5 || aiGetVersionMinor() != 4)
        return place;
    for (const struct aiNode *above = node; above->mParent; above = above->mParent)
        place = glms_mat4_mul(nodes_matrix(&above->mTransformation), place);
    if (!node->mParent || !node->mParent->mParent)
        return place;
    return glms_mat4_mul(glms_mat4_inv(nodes_matrix(&node->mParent->mTransformation)), place);
}

static void take_skin(const ImportedScene *scene, const struct aiMesh *mesh, ShownMesh shown,
                      MeshPiece *piece) {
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
                mesh_add_weight(&piece->skinning[pull.mVertexId], piece->joints.count,
                                pull.mWeight);
        }
        LIST_PUSH(piece->joints,
                  (Joint){bone, glms_mat4_mul(nodes_matrix(&given->mOffsetMatrix), correction)});
    }
    piece->own_bone = shown.first_bone;
}

static void send_mesh(ImportedScene *scene, const struct aiMesh *mesh, ShownMesh shown) {
    Appearance look = materials_look(scene, mesh);
    MeshPiece piece = {0};
    take_vertices(scene, mesh, look, &piece);
    take_indices(mesh, shown.triangles, &piece);
    if (mesh->mNumBones)
        take_skin(scene, mesh, shown, &piece);
    mesh_send(&piece, mesh->mName.data, look.paint);
}

void meshes_send(ImportedScene *scene) {
    allowance_add_time_for((size_t)scene->triangles * sizeof(uint32_t[3]));
    LIST_EACH (index, scene->mesh_order)
        send_mesh(scene, scene->source->mMeshes[*index], scene->shown[*index]);
}
