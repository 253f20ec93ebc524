#include "level/model/baking.h"

#include "core/suggest.h"
#include "level/animation/clip.h"
#include "level/model/disk_cache.h"
#include "platform/libc.h"

#include <string.h>

int baking_find_bone(const Baking *baking, Node name, const char *what) {
    const Rig *rig = &baking->file->rig;
    Suggestion suggestion = {.typed = node_text(name, "")};
    int found = RIG_NO_BONE;
    // From the last, so that an object wins over a root that has been given its name.
    for (int i = rig->bone_count - 1; i >= 0; i--) {
        if (strcmp(rig->bones[i].name, suggestion.typed) == 0)
            return i;
        found = strcasecmp(rig->bones[i].name, suggestion.typed) == 0 ? i : found;
    }
    for (int i = 0; i < rig->bone_count && found == RIG_NO_BONE; i++)
        suggest_consider(&suggestion, rig->bones[i].name);
    if (found == RIG_NO_BONE)
        node_fail(name, "no %s \"%s\" in %s%s", what, suggestion.typed, baking->file->path,
                  suggest_phrase(&suggestion, ": use a name from the model"));
    return found;
}

static float determinant(mat4s matrix) {
    return glms_mat3_det(glms_mat4_pick3(matrix));
}

// The inverse transpose but for its size, so that a flattened node has one too.
static mat3s normal_matrix(mat4s matrix) {
    mat3s basis = glms_mat4_pick3(matrix), cofactors;
    float sign = determinant(matrix) < 0 ? -1 : 1, largest = FLT_MIN;
    for (int i = 0; i < 3; i++) {
        cofactors.col[i] = glms_vec3_cross(basis.col[(i + 1) % 3], basis.col[(i + 2) % 3]);
        largest = fmaxf(largest, glms_vec3_max(glms_vec3_abs(cofactors.col[i])));
    }
    return glms_mat3_scale(cofactors, sign / largest);
}

static void move_vertices(ModelVertex *vertices, int count, mat4s matrix) {
    mat3s for_normals = normal_matrix(matrix);
    for (ModelVertex *vertex = vertices; vertex < vertices + count; vertex++) {
        vertex->position = glms_mat4_mulv3(matrix, vertex->position, 1);
        vertex->normal = glms_vec3_normalize(glms_mat3_mulv(for_normals, vertex->normal));
    }
}

// Returns whether it comes out mirrored.
static bool skin_at_rest(const Baking *baking, const ModelMesh *mesh, ModelVertex *vertices) {
    mat4s *palette = memory_zeroed((size_t)mesh->joint_count, sizeof *palette);
    for (int i = 0; i < mesh->joint_count; i++)
        palette[i] = glms_mat4_mul(glms_mat4_mul(baking->root, baking->rests[mesh->joints[i].bone]),
                                   mesh->joints[i].inverse_bind);
    int mirrored_count = 0;
    for (int i = 0; i < mesh->vertex_count; i++) {
        const Skinning *skinning = &mesh->skinning[i];
        mat4s blend = glms_mat4_zero();
        for (int j = 0; j < RIG_MOST_WEIGHTS; j++) {
            for (int column = 0; column < 4 && skinning->weights[j] > 0; column++)
                blend.col[column] = glms_vec4_muladds(palette[skinning->joints[j]].col[column],
                                                      skinning->weights[j], blend.col[column]);
        }
        move_vertices(&vertices[i], 1, blend);
        mirrored_count += determinant(blend) < 0;
    }
    free(palette);
    return 2 * mirrored_count > mesh->vertex_count;
}

static void bake(Baking *baking, const mat4s *frames) {
    baking->vertices = memory_zeroed((size_t)baking->vertex_count, sizeof *baking->vertices);
    LIST_EACH (piece, baking->pieces) {
        const ModelMesh *mesh = piece->mesh;
        ModelVertex *vertices = baking->vertices + piece->first_vertex;
        memcpy(vertices, mesh->vertices, (size_t)mesh->vertex_count * sizeof *vertices);
        if (mesh->skinning) {
            piece->mirrored = skin_at_rest(baking, mesh, vertices);
        } else {
            move_vertices(vertices, mesh->vertex_count, frames[piece->node]);
            piece->mirrored = determinant(frames[piece->node]) < 0;
        }
    }
}

static void turn_inside_out(uint32_t *indices, int count) {
    for (uint32_t *corners = indices; corners < indices + count; corners += 3) {
        uint32_t second = corners[1];
        corners[1] = corners[2];
        corners[2] = second;
    }
}

static int material_key(const FigurineSection *material) {
    return 8 * material->texture + 4 * material->cuts_out + 2 * material->glows +
           material->two_sided;
}

static int by_material(const void *first, const void *second) {
    const BakedPiece *a = first, *b = second;
    int order = material_key(&a->material) - material_key(&b->material);
    return order ? order : a->first_vertex - b->first_vertex;
}

static void gather_sections(Baking *baking) {
    qsort(baking->pieces.items, (size_t)baking->pieces.count, sizeof(BakedPiece), by_material);
    IndexList *indices = &baking->indices;
    LIST_EACH (piece, baking->pieces) {
        if (piece == baking->pieces.items ||
            material_key(&piece->material) != material_key(&piece[-1].material)) {
            piece->material.first_index = indices->count;
            LIST_PUSH(baking->sections, piece->material);
        }
        int count = piece->mesh->index_count;
        LIST_RESERVE(*indices, indices->count + count);
        uint32_t *added = indices->items + indices->count;
        for (int i = 0; i < count; i++)
            added[i] = (uint32_t)piece->first_vertex + piece->mesh->indices[i];
        if (piece->mirrored)
            turn_inside_out(added, count);
        indices->count += count;
        baking->sections.items[baking->sections.count - 1].index_count += count;
    }
}

// Linked copies count once each, so a small file can show too much.
static bool choose_pieces(Baking *baking, ModelCache *cache, CachedModel *model, const bool *chosen,
                          Node definition) {
    const ModelFile *file = baking->file;
    int triangle_count = 0;
    for (int node = 0; node < file->rig.bone_count; node++) {
        for (int i = 0; chosen[node] && i < file->nodes[node].mesh_count; i++) {
            const ModelMesh *mesh = &file->meshes[file->nodes[node].meshes[i]];
            if (mesh->index_count == 0)
                continue;
            FigurineSection material = {.texture = model_cache_texture(cache, model, mesh),
                                        .two_sided = mesh->two_sided,
                                        .glows = mesh->glows,
                                        .cuts_out = mesh->cuts_out};
            LIST_PUSH(baking->pieces,
                      (BakedPiece){mesh, node, baking->vertex_count, material, false});
            baking->vertex_count += mesh->vertex_count;
            triangle_count += mesh->index_count / 3;
            if (triangle_count > MODEL_MAX_TRIANGLES ||
                baking->vertex_count > 3 * MODEL_MAX_TRIANGLES)
                return node_fail(definition,
                                 "%s shows over the limit of 2,000,000 triangles: decimate it",
                                 file->path);
        }
    }
    return triangle_count > 0 ||
           node_fail(definition, "%s has no triangles%s", file->path,
                     baking->top == RIG_NO_BONE ? ": export it with its meshes"
                                                : " in that node: name one that has a mesh");
}

bool baking_begin(Baking *baking, ModelCache *cache, CachedModel *model, Node definition) {
    const Rig *rig = &model->file.rig;
    *baking = (Baking){.file = &model->file, .top = RIG_NO_BONE, .root = glms_mat4_identity()};
    if (node_is_number(node_get(definition, "node"))) // as a scene's kinds give it
        baking->top =
            node_integer(node_get(definition, "node"), (Range){0, rig->bone_count - 1}, 0);
    else if (node_present(node_get(definition, "node")))
        baking->top = baking_find_bone(baking, node_get(definition, "node"), "node");
    bool alone = node_boolean(node_get(definition, "alone"), false);
    if (alone && baking->top == RIG_NO_BONE)
        node_fail(node_get(definition, "alone"), "goes with \"node\": name one, or remove this");
    if (!node_ok(definition))
        return false;

    baking->rests = memory_zeroed((size_t)rig->bone_count, sizeof *baking->rests);
    mat4s *frames = memory_zeroed((size_t)rig->bone_count, sizeof *frames);
    bool *chosen = memory_zeroed((size_t)rig->bone_count, sizeof *chosen);
    for (int i = 0; i < rig->bone_count; i++) {
        int parent = rig->bones[i].parent;
        mat4s own = transform_matrix(rig->bones[i].rest);
        baking->rests[i] = parent < 0 ? own : glms_mat4_mul(baking->rests[parent], own);
        chosen[i] = i == baking->top || baking->top == RIG_NO_BONE ||
                    (!alone && parent >= 0 && chosen[parent]);
        if (i == baking->top)
            frames[i] = glms_mat4_identity();
        else if (chosen[i])
            frames[i] = parent < 0 ? own : glms_mat4_mul(frames[parent], own);
    }
    if (baking->top != RIG_NO_BONE && isnormal(determinant(baking->rests[baking->top])))
        baking->root = glms_mat4_inv(baking->rests[baking->top]);
    if (choose_pieces(baking, cache, model, chosen, definition)) {
        bake(baking, frames);
        gather_sections(baking);
    }
    free(chosen);
    free(frames);
    return node_ok(definition);
}

void baking_destroy(Baking *baking) {
    free(baking->rests);
    free(baking->vertices);
    free(baking->bound);
    free(baking->skinning);
    LIST_FREE(baking->pieces);
    LIST_FREE(baking->indices);
    LIST_FREE(baking->sections);
}

void baking_transform(Baking *baking, mat4s change) {
    move_vertices(baking->vertices, baking->vertex_count, change);
    baking->root = glms_mat4_mul(change, baking->root);
    if (determinant(change) < 0)
        turn_inside_out(baking->indices.items, baking->indices.count);
}

Bounds baking_bounds(const Baking *baking) {
    Bounds bounds = bounds_empty();
    for (int i = 0; i < baking->vertex_count; i++) {
        vec3s position = baking->vertices[i].position;
        bounds = bounds_including(
            bounds, glms_vec3_isvalid(position) ? position : glms_vec3_broadcast(INFINITY));
    }
    return bounds;
}

// Only whole files go through the disk cache, so the frame is all that can differ.
uint64_t baking_cache_key(const Baking *baking, const char *what) {
    return disk_cache_key(disk_cache_key(baking->file->cache_key, what, strlen(what)),
                          &baking->root, sizeof baking->root);
}

bool baking_hull(const Baking *baking, Hull *hull) {
    uint64_t key = baking_cache_key(baking, "hull");
    if (disk_cache_find_value(key, hull, sizeof *hull))
        return true;
    bool built =
        hull_build(&baking->vertices->position, sizeof(ModelVertex), baking->vertex_count, hull);
    disk_cache_keep(built ? key : 0, hull, sizeof *hull);
    return built;
}
