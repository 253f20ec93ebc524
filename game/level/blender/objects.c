#include "level/blender/objects.h"

#include "core/hash.h"
#include "level/animation/clip.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

// Scales that differ by less than this share are rounding, not design.
static const float SCALE_STEP = 1e-4f, MOST_SKEW = 0.01f;

SceneObject *scene_parent(const LevelScene *scene, const SceneObject *object) {
    int parent = scene->file.rig.bones[object - scene->objects].parent;
    return parent == RIG_NO_BONE ? NULL : &scene->objects[parent];
}

bool scene_is_piece(const LevelScene *scene, const SceneObject *object) {
    return object->piece == object - scene->objects;
}

Bounds scene_piece_bounds(const SceneObject *piece) {
    return piece->alone ? piece->own : piece->with_children;
}

char *scene_family(LevelScene *scene, const char *name) {
    char *family = arena_text(&scene->arena, name), *dot;
    while ((dot = strrchr(family, '.')) && dot > family && strlen(dot) > 3 &&
           !dot[1 + strspn(dot + 1, "0123456789")])
        *dot = '\0';
    return family;
}

static float tidy_scale(float scale) {
    double step = SCALE_STEP * pow(10, floor(log10((double)scale * (1 + SCALE_STEP))));
    return scale > 0 ? (float)(round(scale / step) * step) : 0;
}

// A mirror image comes out as a stretch of -1 along X.
static void take_apart(SceneObject *object) {
    mat3s axes = glms_mat4_pick3(object->to_world);
    bool mirrored = glms_mat3_det(axes) < 0;
    for (int i = 0; i < 3; i++) {
        float sign = mirrored && i == 0 ? -1 : 1, length = glms_vec3_norm(axes.col[i]);
        object->stretch.raw[i] = sign * tidy_scale(length);
        axes.col[i] =
            length > 0 ? glms_vec3_divs(axes.col[i], sign * length) : v3(i == 0, i == 1, i == 2);
    }
    for (int i = 0; i < 3; i++)
        object->sheared |= fabsf(glms_vec3_dot(axes.col[i], axes.col[(i + 1) % 3])) > MOST_SKEW;
    object->pose =
        pose_of(glms_vec3(object->to_world.col[3]), glms_quat_normalize(glms_mat3_quat(axes)));
}

static Bounds mesh_bounds(const ModelMesh *mesh) {
    Bounds bounds = bounds_empty();
    for (int i = 0; i < mesh->vertex_count; i++)
        bounds = bounds_including(bounds, mesh->vertices[i].position);
    return bounds;
}

static void include_mesh(SceneObject *object, Bounds mesh) {
    object->has_mesh = object->holds_mesh = true;
    for (int i = 0; i < 8; i++) {
        vec3s corner = v3(i & 1 ? mesh.max.x : mesh.min.x, i & 2 ? mesh.max.y : mesh.min.y,
                          i & 4 ? mesh.max.z : mesh.min.z);
        object->own = bounds_including(object->own, glms_mat4_mulv3(object->to_world, corner, 1));
    }
}

static void measure(LevelScene *scene, int index, const Bounds *meshes) {
    SceneObject *object = &scene->objects[index], *parent = scene_parent(scene, object);
    const Bone *bone = &scene->file.rig.bones[index];
    const ModelNode *node = &scene->file.nodes[index];
    char label[96];
    snprintf(label, sizeof label, "object \"%.80s\"", bone->name);
    *object = (SceneObject){.name = bone->name,
                            .family = scene_family(scene, *bone->name ? bone->name : "thing"),
                            .label = arena_text(&scene->arena, label),
                            .own = bounds_empty(),
                            .piece = SCENE_NO_PIECE};
    mat4s local = transform_matrix(bone->rest);
    object->to_world = parent ? glms_mat4_mul(parent->to_world, local) : local;
    take_apart(object);
    for (int i = 0; i < node->mesh_count; i++) {
        if (scene->file.meshes[node->meshes[i]].index_count > 0)
            include_mesh(object, meshes[node->meshes[i]]);
    }
    object->with_children = object->own;
}

void scene_objects_measure(LevelScene *scene) {
    const ModelFile *file = &scene->file;
    Bounds *meshes = arena_alloc(&scene->arena, (size_t)file->mesh_count, sizeof *meshes);
    for (int i = 0; i < file->mesh_count; i++)
        meshes[i] = mesh_bounds(&file->meshes[i]);
    scene->object_count = file->rig.bone_count;
    scene->objects =
        arena_alloc(&scene->arena, (size_t)scene->object_count, sizeof *scene->objects);
    for (int i = 0; i < scene->object_count; i++)
        measure(scene, i, meshes);
    for (int i = scene->object_count - 1; i > 0; i--) {
        SceneObject *object = &scene->objects[i], *parent = scene_parent(scene, object);
        if (parent && object->holds_mesh) {
            parent->holds_mesh = true;
            parent->with_children = bounds_merged(parent->with_children, object->with_children);
        }
    }
}

uint64_t scene_link_hash(const LevelScene *scene, const SceneObject *object) {
    const ModelNode *node = &scene->file.nodes[object - scene->objects];
    uint64_t hash = hash_bytes(HASH_START, node->meshes, (size_t)node->mesh_count * sizeof(int));
    return hash_bytes(hash, &object->stretch, sizeof object->stretch);
}

static int compare_matches(const void *left, const void *right) {
    const SceneMatch *a = left, *b = right;
    if (a->hash != b->hash)
        return a->hash < b->hash ? -1 : 1;
    return (a->object > b->object) - (a->object < b->object);
}

void scene_matches_sort(SceneMatches *matches) {
    if (matches->count > 1)
        qsort(matches->items, (size_t)matches->count, sizeof(SceneMatch), compare_matches);
}

void scene_warn(const LevelScene *scene, const SceneObject *object, const char *format, ...) {
    Error reason;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason.text, sizeof reason.text, format, arguments);
    va_end(arguments);
    node_warn(node_root(scene->level), "%s: %s", object->label, reason.text);
}

bool scene_fail(const LevelScene *scene, const SceneObject *object, const char *format, ...) {
    Error reason;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason.text, sizeof reason.text, format, arguments);
    va_end(arguments);
    return node_fail(node_root(scene->level), "%s: %s", object->label, reason.text);
}
