#include "importing.h"

#include "overhear.h"

const char IMPORTING_TEXT_FBX[] =
    "; FBX 7.4.0 project file\n"
    "FBXHeaderExtension: {\n FBXVersion: 7400\n}\n"
    "GlobalSettings: {\n Properties70: {\n"
    "  P: \"UpAxis\", \"int\", \"Integer\", \"\",2\n"
    "  P: \"FrontAxis\", \"int\", \"Integer\", \"\",1\n"
    "  P: \"FrontAxisSign\", \"int\", \"Integer\", \"\",-1\n"
    "  P: \"UnitScaleFactor\", \"double\", \"Number\", \"\",2.54\n }\n}\n"
    "Objects: {\n Geometry: 1, \"Geometry::\", \"Mesh\" {\n"
    "  Vertices: *9 {\n a: 10,0,0,0,20,0,0,0,30\n }\n"
    "  PolygonVertexIndex: *3 {\n a: 0,1,-3\n }\n }\n"
    " Model: 2, \"Model::fin\", \"Mesh\" {\n Version: 232\n }\n}\n"
    "Connections: {\n C: \"OO\",2,0\n C: \"OO\",1,2\n}\n";

static ModelFile newest;
static Error error;
static const char *warnings;

static bool try_to_open(Path path, const char *level_folder) {
    model_file_close(&newest);
    overhear_start();
    bool opened = model_file_open(&newest, path.text, level_folder, &error);
    warnings = overhear_stop();
    return opened;
}

const ModelFile *importing_open_for(Path path, const char *level_folder) {
    require(try_to_open(path, level_folder), "%s", error.text);
    return &newest;
}

const ModelFile *importing_open(Path path) {
    return importing_open_for(path, NULL);
}

const char *importing_warnings(void) {
    return warnings;
}

const char *importing_refusal(Path path) {
    require(!try_to_open(path, NULL), "%s was read", path.text);
    assert_memory_equal(error.text, path.text, strlen(path.text));
    assert_string_equal(newest.sources[0], path.text);
    return error.text;
}

Path importing_write_sampler(const char *name) {
    Glb glb = {0};
    int paint = glb_material(&glb, "'pbrMetallicRoughness': {'baseColorTexture': {'index': %d}}",
                             glb_picture(&glb, 1, 1, (uint8_t[]){1, 2, 3, 4}));
    int bone = glb_node(&glb, GLB_NONE, "'name': 'bone', 'extras': {'at': [1, 2]}");
    glb_node(&glb, bone, "'mesh': %d, 'scale': [1, 2, 3]", glb_box(&glb, v3(1, 1, 1), paint));
    GlbPrimitive flap = {.positions = (vec3s[]){{{0, 0, 0}}, {{1, 0, 0}}, {{0, 1, 0}}},
                         .skinning = (Skinning[]){{{0}, {1}}, {{0}, {1}}, {{0}, {1}}},
                         .vertex_count = 3,
                         .material = GLB_NONE};
    int mesh = glb_mesh(&glb, &flap, 1);
    glb_node(&glb, GLB_NONE, "'mesh': %d, 'skin': %d", mesh,
             glb_skin(&glb, &bone, (mat4s[]){glms_mat4_identity()}, 1));
    GlbChannel turn = {bone, "rotation", (float[]){0, 1}, (float[]){0, 0, 0, 1, 0, 1, 0, 0},
                       2,    NULL};
    glb_clip(&glb, "turn", &turn, 1);
    return glb_write(&glb, name);
}

int importing_node(const ModelFile *file, const char *name) {
    int node = 0;
    while (node < file->rig.bone_count && strcmp(file->rig.bones[node].name, name) != 0)
        node++;
    require(node < file->rig.bone_count, "no node %s", name);
    return node;
}

mat4s importing_frame(const ModelFile *file, int node) {
    if (node == RIG_NO_BONE)
        return glms_mat4_identity();
    Transform rest = file->rig.bones[node].rest;
    mat4s frame =
        glms_translate(importing_frame(file, file->rig.bones[node].parent), rest.translation);
    return glms_scale(glms_mat4_mul(frame, glms_quat_mat4(rest.rotation)), rest.scale);
}

static vec3s placed(const ModelFile *file, int node, const ModelMesh *mesh, int vertex) {
    vec3s stored = mesh->vertices[vertex].position, sum = V3_ZERO;
    if (!mesh->skinning)
        return glms_mat4_mulv3(importing_frame(file, node), stored, 1);
    for (int slot = 0; slot < RIG_MOST_WEIGHTS; slot++) {
        Joint joint = mesh->joints[mesh->skinning[vertex].joints[slot]];
        mat4s matrix = glms_mat4_mul(importing_frame(file, joint.bone), joint.inverse_bind);
        sum =
            v3_along(sum, glms_mat4_mulv3(matrix, stored, 1), mesh->skinning[vertex].weights[slot]);
    }
    return sum;
}

Bounds importing_bounds(const ModelFile *file) {
    Bounds bounds = bounds_empty();
    for (int node = 0; node < file->rig.bone_count; node++) {
        for (int i = 0; i < file->nodes[node].mesh_count; i++) {
            const ModelMesh *mesh = &file->meshes[file->nodes[node].meshes[i]];
            for (int vertex = 0; vertex < mesh->vertex_count; vertex++)
                bounds = bounds_including(bounds, placed(file, node, mesh, vertex));
        }
    }
    return bounds;
}

int importing_vertex(const ModelMesh *mesh, vec3s position) {
    int vertex = 0;
    while (vertex < mesh->vertex_count &&
           glms_vec3_distance(mesh->vertices[vertex].position, position) > 1e-4f)
        vertex++;
    require(vertex < mesh->vertex_count, "no vertex at %g, %g, %g", position.x, position.y,
            position.z);
    return vertex;
}
