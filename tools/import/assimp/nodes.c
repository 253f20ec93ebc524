#include "allowance.h"
#include "imported.h"
#include "node.h"
#include "unshown.h"

#include <json.h>
#include <string.h>

mat4s nodes_matrix(const struct aiMatrix4x4 *m) {
    return (mat4s){.raw = {{m->a1, m->b1, m->c1, m->d1},
                           {m->a2, m->b2, m->c2, m->d2},
                           {m->a3, m->b3, m->c3, m->d3},
                           {m->a4, m->b4, m->c4, m->d4}}};
}

// An FBX file states its unit, in centimetres, and which of its axes are right, up and front.
static mat4s fbx_frame(const struct aiMetadata *settings) {
    static const char *const KEYS[3][2] = {
        {"CoordAxis", "CoordAxisSign"}, {"UpAxis", "UpAxisSign"}, {"FrontAxis", "FrontAxisSign"}};
    double unit_cm = properties_number(settings, "UnitScaleFactor", 1);
    mat3s axes = glms_mat3_zero();
    for (int i = 0; i < 3; i++) {
        double axis = properties_number(settings, KEYS[i][0], i);
        if (axis >= 0 && axis < 3)
            axes.raw[(int)axis][i] = properties_number(settings, KEYS[i][1], 1) < 0 ? -1 : 1;
    }
    if (glms_mat3_det(axes) == 0)
        axes = glms_mat3_identity();
    float unit_m = (float)((unit_cm > 0 ? unit_cm : 1) / 100);
    mat4s frame = glms_mat4_identity();
    for (int i = 0; i < 3; i++)
        frame.col[i] = glms_vec4(glms_vec3_scale(axes.col[i], unit_m), 0);
    return frame;
}

// Returns its number in the reply, or one below 0.
static int show_mesh(ImportedScene *scene, const struct aiNode *node, unsigned index, int bone) {
    if (index >= scene->source->mNumMeshes)
        return -1;
    ShownMesh *shown = &scene->shown[index];
    if (shown->triangles && shown->number < 0) {
        shown->number = scene->mesh_order.count;
        shown->first_bone = bone;
        shown->first_node = node;
        LIST_PUSH(scene->mesh_order, (int)index);
    }
    scene->triangles += shown->triangles;
    return shown->number;
}

static int send_node(ImportedScene *scene, const struct aiNode *node, int parent) {
    int bone = scene->bones.count;
    LIST_PUSH(scene->bones, (NamedBone){node->mName.data, bone});
    LIST(int) meshes = {0};
    for (unsigned i = 0; i < node->mNumMeshes; i++) {
        int number = show_mesh(scene, node, node->mMeshes[i], bone);
        if (number >= 0)
            LIST_PUSH(meshes, number);
    }
    bool is_root = parent == RIG_NO_BONE;
    Transform rest = node_decompose(is_root && scene->family == FORMAT_FBX
                                        ? fbx_frame(scene->source->mMetaData)
                                        : nodes_matrix(&node->mTransformation));
    json_object *properties = properties_to_json(node->mMetaData);
    node_send((Bone){is_root ? "" : node->mName.data, parent, rest},
              (ModelNode){meshes.items, meshes.count,
                          properties ? json_object_to_json_string_ext(
                                           properties, JSON_C_TO_STRING_NOSLASHESCAPE)
                                     : NULL});
    json_object_put(properties);
    LIST_FREE(meshes);
    return bone;
}

static void send_tree(ImportedScene *scene, const struct aiNode *node, int parent, int depth) {
    node_check_depth(depth);
    int bone = send_node(scene, node, parent);
    for (unsigned i = 0; i < node->mNumChildren; i++)
        send_tree(scene, node->mChildren[i], bone, depth + 1);
}

static int by_name(const void *a, const void *b) {
    return strcmp(((const NamedBone *)a)->name, ((const NamedBone *)b)->name);
}

static int by_name_then_number(const void *a, const void *b) {
    int order = by_name(a, b);
    return order ? order : ((const NamedBone *)a)->bone - ((const NamedBone *)b)->bone;
}

static void count_triangles(ImportedScene *scene) {
    scene->shown = memory_zeroed(scene->source->mNumMeshes, sizeof *scene->shown);
    for (unsigned i = 0; i < scene->source->mNumMeshes; i++) {
        const struct aiMesh *mesh = scene->source->mMeshes[i];
        scene->shown[i].number = -1;
        for (unsigned face = 0; mesh->mVertices && mesh->mFaces && face < mesh->mNumFaces; face++)
            scene->shown[i].triangles += mesh->mFaces[face].mNumIndices == 3;
        if ((unsigned)scene->shown[i].triangles < mesh->mNumFaces)
            unshown_add("points and lines");
    }
}

void nodes_send(ImportedScene *scene) {
    count_triangles(scene);
    send_tree(scene, scene->source->mRootNode, RIG_NO_BONE, 0);
    allowance_check_triangles(scene->triangles);
    qsort(scene->bones.items, (size_t)scene->bones.count, sizeof(NamedBone), by_name_then_number);
}

int nodes_find(const ImportedScene *scene, const char *assimp_name) {
    NamedBone wanted = {.name = assimp_name};
    const NamedBone *found =
        bsearch(&wanted, scene->bones.items, (size_t)scene->bones.count, sizeof wanted, by_name);
    while (found && found > scene->bones.items && by_name(found - 1, found) == 0)
        found--;
    return found ? found->bone : RIG_NO_BONE;
}
