// The scene's tree of nodes. Each instance of a node's mesh becomes a child of it.
#include "gltf.h"

#include "allowance.h"
#include "node.h"
#include "reply.h"

enum { MOST_NODES = 1000000 };

// A mesh is sent again for a node that gives it another skin or other weights.
typedef struct {
    bool is_sent;
    int skin;
    json_object *weights;
    LIST(int) numbers;
} SentMesh;

typedef struct {
    Gltf *gltf;
    SentMesh *meshes;
    int bone_count;
    int64_t triangles;
} NodeWalk;

static const char *const INSTANCE_KEYS[] = {"TRANSLATION", "ROTATION", "SCALE"};

static json_object *instance_accessor(json_object *node, int key) {
    return member(member(extension(node, "EXT_mesh_gpu_instancing"), "attributes"),
                  INSTANCE_KEYS[key]);
}

static int instance_count(const Gltf *gltf, json_object *node) {
    int count = 0;
    for (int key = 0; key < COUNT_OF(INSTANCE_KEYS); key++)
        count = (int)fmax(
            count,
            integer_or(member(gltf_entry(gltf, "accessors", instance_accessor(node, key)), "count"),
                       0));
    return count;
}

// Before anything is sent, as a skin may name a node that comes later.
static void number_nodes(NodeWalk *walk, json_object *numbers, int depth) {
    for (int i = 0; i < length_of(numbers); i++) {
        int number = integer_or(item(numbers, i), -1);
        json_object *node = item(member(walk->gltf->root, "nodes"), number);
        if (!node || walk->gltf->bones[number] != RIG_NO_BONE)
            gltf_refuse("node %d is %s", number, node ? "in the scene twice" : "missing");
        int instances = instance_count(walk->gltf, node);
        node_check_depth(depth + (instances > 0));
        if (instances >= MOST_NODES - walk->bone_count)
            reply_refuse("it has over %d nodes and instances: join some of them", MOST_NODES);
        walk->gltf->bones[number] = walk->bone_count;
        walk->bone_count += 1 + instances;
        int64_t each = gltf_count_triangles(walk->gltf,
                                            gltf_entry(walk->gltf, "meshes", member(node, "mesh")));
        allowance_check_triangles(each);
        walk->triangles += (instances ? instances : 1) * each;
        number_nodes(walk, member(node, "children"), depth + 1);
    }
}

static Transform transform_of(json_object *node) {
    if (member(node, "matrix")) {
        mat4s matrix = glms_mat4_identity();
        float numbers[16];
        memcpy(numbers, &matrix, sizeof numbers);
        read_numbers(member(node, "matrix"), numbers, COUNT_OF(numbers));
        memcpy(&matrix, numbers, sizeof numbers);
        return node_decompose(matrix);
    }
    Transform transform = NODE_UNMOVED;
    read_numbers(member(node, "translation"), transform.translation.raw, 3);
    read_numbers(member(node, "rotation"), transform.rotation.raw, 4);
    read_numbers(member(node, "scale"), transform.scale.raw, 3);
    transform.rotation = glms_quat_normalize(transform.rotation);
    return transform;
}

static const char *properties_of(json_object *node) {
    json_object *extras = member(node, "extras");
    if (!json_object_is_type(extras, json_type_object) || !json_object_object_length(extras))
        return NULL;
    return json_object_to_json_string_ext(extras, JSON_C_TO_STRING_NOSLASHESCAPE);
}

static ModelNode send_meshes(NodeWalk *walk, json_object *node, int bone) {
    json_object *mesh = gltf_entry(walk->gltf, "meshes", member(node, "mesh"));
    if (!mesh)
        return (ModelNode){0};
    SentMesh *sent = &walk->meshes[integer_or(member(node, "mesh"), 0)];
    int skin = integer_or(member(node, "skin"), -1);
    if (!sent->is_sent || sent->skin != skin ||
        !json_object_equal(sent->weights, member(node, "weights"))) {
        LIST_FREE(sent->numbers);
        *sent = (SentMesh){true, skin, .weights = member(node, "weights")};
        for (int i = 0; i < length_of(member(mesh, "primitives")); i++) {
            int number =
                gltf_send_primitive(walk->gltf, node, item(member(mesh, "primitives"), i), bone);
            if (number >= 0)
                LIST_PUSH(sent->numbers, number);
        }
    }
    return (ModelNode){sent->numbers.items, sent->numbers.count, NULL};
}

static void send_instances(Gltf *gltf, json_object *node, int parent, ModelNode shown) {
    GltfArray arrays[COUNT_OF(INSTANCE_KEYS)];
    for (int key = 0; key < COUNT_OF(arrays); key++)
        arrays[key] = gltf_accessor(gltf, instance_accessor(node, key));
    for (int i = 0, count = instance_count(gltf, node); i < count; i++) {
        Transform rest = NODE_UNMOVED;
        float *const fields[] = {rest.translation.raw, rest.rotation.raw, rest.scale.raw};
        for (int key = 0; key < COUNT_OF(arrays); key++) {
            int width = fields[key] == rest.rotation.raw ? 4 : 3;
            for (int n = 0; n < width && i < arrays[key].count && arrays[key].width == width; n++)
                fields[key][n] = (float)arrays[key].values[i * width + n];
        }
        rest.rotation = glms_quat_normalize(rest.rotation);
        node_send((Bone){"", parent, rest}, shown);
    }
    for (int key = 0; key < COUNT_OF(arrays); key++)
        free(arrays[key].values);
}

static void send_nodes(NodeWalk *walk, json_object *numbers, int parent, bool are_visible) {
    for (int i = 0; i < length_of(numbers); i++) {
        json_object *node = gltf_entry(walk->gltf, "nodes", item(numbers, i));
        int bone = walk->gltf->bones[integer_or(item(numbers, i), 0)];
        bool is_visible =
            are_visible &&
            integer_or(member(extension(node, "KHR_node_visibility"), "visible"), true);
        ModelNode shown = is_visible ? send_meshes(walk, node, bone) : (ModelNode){0},
                  own = instance_count(walk->gltf, node) ? (ModelNode){0} : shown;
        own.properties = properties_of(node);
        node_send((Bone){text_of(member(node, "name")), parent, transform_of(node)}, own);
        send_instances(walk->gltf, node, bone, shown);
        send_nodes(walk, member(node, "children"), bone, is_visible);
    }
}

// A file may hold nodes and no scene: then all that have no parent are shown.
static json_object *top_nodes(const Gltf *gltf) {
    json_object *scenes = member(gltf->root, "scenes"), *nodes = member(gltf->root, "nodes");
    if (length_of(scenes) > 1)
        reply_warning(
            "only the main one of its %d scenes is shown: export the others by themselves",
            length_of(scenes));
    if (length_of(scenes) > 0)
        return member(item(scenes, integer_or(member(gltf->root, "scene"), 0)), "nodes");
    bool *has_parent = memory_zeroed((size_t)length_of(nodes), sizeof *has_parent);
    for (int i = 0; i < length_of(nodes); i++) {
        json_object *children = member(item(nodes, i), "children");
        for (int child = 0; child < length_of(children); child++) {
            if (gltf_entry(gltf, "nodes", item(children, child)))
                has_parent[integer_or(item(children, child), 0)] = true;
        }
    }
    json_object *tops = json_object_new_array();
    for (int i = 0; i < length_of(nodes); i++) {
        if (!has_parent[i])
            json_object_array_add(tops, json_object_new_int(i));
    }
    free(has_parent);
    return tops;
}

void gltf_send_nodes(Gltf *gltf) {
    json_object *tops = top_nodes(gltf);
    if (!length_of(tops))
        reply_refuse("its scene is empty: export it again, with its objects selected and visible");
    int node_count = length_of(member(gltf->root, "nodes"));
    gltf->bones = memory_zeroed((size_t)node_count, sizeof *gltf->bones);
    for (int i = 0; i < node_count; i++)
        gltf->bones[i] = RIG_NO_BONE;
    static NodeWalk walk;
    walk = (NodeWalk){
        gltf, memory_zeroed((size_t)length_of(member(gltf->root, "meshes")), sizeof(SentMesh)),
        .bone_count = 1};
    number_nodes(&walk, tops, 1);
    allowance_check_triangles(walk.triangles);
    allowance_add_time_for((size_t)walk.triangles * sizeof(uint32_t[3]));
    send_nodes(&walk, tops, node_send((Bone){"", RIG_NO_BONE, NODE_UNMOVED}, (ModelNode){0}), true);
}
