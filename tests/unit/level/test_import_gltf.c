// What carries over from glTF and GLB files.
#include "importing.h"

static const vec3s CORNERS[] = {{{0, 0, 0}}, {{1, 0, 0}}, {{0, 1, 0}}};
static const vec2s UVS[] = {{{0, 0}}, {{1, 0}}, {{0.25f, 0.5f}}};
static const uint8_t TWO_PIXELS[] = {255, 0, 0, 255, 0, 0, 255, 128};

static GlbPrimitive triangle(int material) {
    return (GlbPrimitive){
        .positions = CORNERS, .uvs = UVS, .vertex_count = 3, .material = material};
}

static const ModelFile *open_showing(Glb *glb, GlbPrimitive primitive) {
    glb_node(glb, GLB_NONE, "'mesh': %d", glb_mesh(glb, &primitive, 1));
    return importing_open(glb_write(glb, "shown.glb"));
}

static void keeps_nodes_and_shares_linked_meshes(void **state) {
    (void)state;
    static const char *const NAMES[] = {"nodes.glb", "nodes.gltf"};
    for (int i = 0; i < COUNT_OF(NAMES); i++) {
        Glb glb = {0};
        int box = glb_box(&glb, v3(1, 2, 4), GLB_NONE);
        int arm = glb_node(&glb, GLB_NONE,
                           "'name': 'arm', 'translation': [10, 0, 0],"
                           "'rotation': [0, 0.70710678, 0, 0.70710678]");
        glb_node(&glb, arm, "'name': 'hand', 'mesh': %d, 'scale': [1, -3, 1]", box);
        glb_node(&glb, arm,
                 "'name': 'twin', 'mesh': %d,"
                 "'matrix': [-2,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,5,1]",
                 box);
        const ModelFile *file = importing_open(glb_write(&glb, NAMES[i]));
        assert_string_equal(importing_warnings(), "");
        assert_int_equal(file->source_count, 1 + i);
        assert_int_equal(file->rig.bone_count, 4);
        assert_int_equal(importing_node(file, "arm"), 1);
        assert_int_equal(file->rig.bones[importing_node(file, "twin")].parent, 1);
        assert_vector(file->rig.bones[importing_node(file, "hand")].rest.scale, 1, -3, 1, 0);
        assert_vector(file->rig.bones[importing_node(file, "twin")].rest.scale, -2, 1, 1, 0);
        assert_int_equal(file->mesh_count, 1);
        assert_int_equal(file->meshes[0].vertex_count, 24);
        assert_int_equal(file->meshes[0].index_count, 36);
        Bounds bounds = importing_bounds(file);
        assert_vector(bounds.min, 8, -3, -1, 1e-4);
        assert_vector(bounds.max, 17, 3, 1, 1e-4);
    }
}

static void keeps_custom_properties_of_every_type(void **state) {
    (void)state;
    Glb glb = {0};
    glb_node(
        &glb, GLB_NONE,
        "'name': 'caf\u00e9', 'extras': {'count': -3, 'big': 5000000000, 'mass': 0.1, 'on': true,"
        "'name': 'a/b \\'c\\'', 'at': [1, 2.5, -3], 'sets': {'legs': ['l', 'r'], 'none': []}}");
    glb_node(&glb, GLB_NONE, "'extras': {}");
    const ModelFile *file = importing_open(glb_write(&glb, "markers.glb"));
    assert_string_equal(file->nodes[importing_node(file, "caf\u00e9")].properties,
                        "{\"count\":-3,\"big\":5000000000,\"mass\":0.1,\"on\":true,"
                        "\"name\":\"a/b \\\"c\\\"\",\"at\":[1,2.5,-3],"
                        "\"sets\":{\"legs\":[\"l\",\"r\"],\"none\":[]}}");
    assert_null(file->nodes[2].properties);
}

static void multiplies_linear_colours_and_gives_srgb(void **state) {
    (void)state;
    Glb glb = {0};
    int half = glb_material(&glb, "'pbrMetallicRoughness': {'baseColorFactor': [0.5, 1, 0.2, 1]},"
                                  "'doubleSided': true");
    int lamp = glb_material(&glb, "'emissiveFactor': [1, 0.5, 0]");
    GlbPrimitive pieces[] = {triangle(half), triangle(lamp), triangle(GLB_NONE)};
    pieces[0].colors = (vec3s[]){{{1, 1, 1}}, {{0.5f, 0, 1}}, {{0, 0, 0}}};
    glb_node(&glb, GLB_NONE, "'mesh': %d", glb_mesh(&glb, pieces, 3));
    const ModelFile *file = importing_open(glb_write(&glb, "colours.glb"));
    assert_int_equal(file->nodes[1].mesh_count, 3);
    const ModelMesh *meshes = file->meshes;
    assert_color(meshes[0].vertices[0].color, 188, 255, 124);
    assert_color(meshes[0].vertices[1].color, 137, 0, 124);
    assert_color(meshes[1].vertices[0].color, 255, 188, 0);
    assert_color(meshes[2].vertices[0].color, 170, 170, 170);
    assert_true(meshes[0].two_sided && !meshes[0].glows && !meshes[1].two_sided && meshes[1].glows);
    assert_vector(meshes[0].vertices[0].normal, 0, 0, 1, 0);
    assert_int_equal(meshes[0].image, MODEL_NO_IMAGE);
}

static const ModelFile *open_pictured(const char *texture_members, const char *alpha_mode) {
    Glb glb = {0};
    int material = glb_material(
        &glb, "'alphaMode': '%s', 'pbrMetallicRoughness': {'baseColorTexture': {'index': %d %s}}",
        alpha_mode, glb_picture(&glb, 1, 2, TWO_PIXELS), texture_members);
    return open_showing(&glb, triangle(material));
}

static void reads_an_embedded_picture_top_row_first(void **state) {
    (void)state;
    const ModelFile *file = open_pictured("", "OPAQUE");
    assert_int_equal(file->image_count, 1);
    assert_int_equal(file->images[file->meshes[0].image].height, 2);
    assert_memory_equal(file->images[0].rgba, TWO_PIXELS, sizeof TWO_PIXELS);
    assert_memory_equal(&file->meshes[0].vertices[1].uv, &UVS[1], sizeof(vec2s));
    assert_false(file->meshes[0].cuts_out);
    assert_true(open_pictured("", "MASK")->meshes[0].cuts_out);
    assert_true(open_pictured("", "BLEND")->meshes[0].cuts_out);
}

static void applies_a_texture_transform(void **state) {
    (void)state;
    // Scaled to (0.5, 1.5), then turned by an angle whose cosine is 0.8, then moved.
    const ModelFile *file =
        open_pictured(", 'extensions': {'KHR_texture_transform': {"
                      "'offset': [0.1, 0.2], 'scale': [2, 3], 'rotation': 0.6435011}}",
                      "OPAQUE");
    assert_near(file->meshes[0].vertices[2].uv.x, 0.8 * 0.5 + 0.6 * 1.5 + 0.1, 1e-5);
    assert_near(file->meshes[0].vertices[2].uv.y, -0.6 * 0.5 + 0.8 * 1.5 + 0.2, 1e-5);
}

static void tells_apart_bones_of_one_name_and_mends_weights(void **state) {
    (void)state;
    Glb glb = {0};
    int first = glb_node(&glb, GLB_NONE, "'name': 'bone'");
    int second = glb_node(&glb, first, "'name': 'bone', 'translation': [0, 1, 0]");
    mat4s binds[] = {glms_mat4_identity(), glms_translate_make(v3(0, -1, 0))};
    GlbPrimitive skinned = triangle(GLB_NONE);
    skinned.skinning = (Skinning[]){{{0, 1}, {0.2f, 0.6f}}, {{1}, {1}}, {{0}, {0}}};
    int mesh_number = glb_mesh(&glb, &skinned, 1);
    glb_node(&glb, GLB_NONE, "'name': 'body', 'mesh': %d, 'skin': %d", mesh_number,
             glb_skin(&glb, (int[]){first, second}, binds, 2));
    const ModelFile *file = importing_open(glb_write(&glb, "skin.glb"));
    const ModelMesh *mesh = &file->meshes[0];
    Skinning mixed = mesh->skinning[0];
    assert_int_equal(mesh->joints[mixed.joints[0]].bone, 2);
    assert_int_equal(mesh->joints[mixed.joints[1]].bone, 1);
    assert_near(mixed.weights[0], 0.75, 1e-6);
    assert_near(mixed.weights[1], 0.25, 1e-6);
    assert_vector(mesh->joints[mixed.joints[0]].inverse_bind.col[3], 0, -1, 0, 0);
    assert_int_equal(mesh->joints[mesh->skinning[2].joints[0]].bone, importing_node(file, "body"));
}

static void starts_clips_at_their_first_key_and_holds_steps(void **state) {
    (void)state;
    Glb glb = {0};
    glb_node(&glb, GLB_NONE, "'name': 'lid'");
    int lid = glb_node(&glb, GLB_NONE, "'name': 'lid'");
    const float times_s[] = {0.5f, 2.5f};
    const GlbChannel channels[] = {
        {lid, "rotation", times_s, (float[]){0, 0, 0, 1, 0.6f, 0, 0, 0.8f}, 2, NULL},
        {lid, "translation", times_s, (float[]){1, 2, 3, 4, 5, 6}, 2, "STEP"}};
    glb_clip(&glb, "open|wide", channels, 2);
    glb_clip(&glb, "", channels, 1);
    const Rig *rig = &importing_open(glb_write(&glb, "clips.glb"))->rig;
    assert_int_equal(rig->clip_count, 2);
    assert_string_equal(rig->clips[0].name, "open|wide");
    assert_string_equal(rig->clips[1].name, "clip 2");
    assert_near(rig->clips[0].duration_s, 2, 1e-6);
    const Channel *channel = &rig->clips[0].channels[0];
    assert_int_equal(channel->bone, 2);
    assert_int_equal(channel->rotation.count, 2);
    assert_near(channel->rotation.times_s[0], 0, 0);
    assert_vector(channel->rotation.values[1], 0.6, 0, 0, 1e-6);
    assert_int_equal(channel->translation.count, 3);
    assert_near(channel->translation.times_s[1], 2, 0.002);
    assert_vector(channel->translation.values[1], 1, 2, 3, 0);
    assert_vector(channel->translation.values[2], 4, 5, 6, 0);
}

static uint64_t fingerprint_of(const char *name, float height, float red, int mass) {
    Glb glb = {0};
    int paint =
        glb_material(&glb, "'pbrMetallicRoughness': {'baseColorFactor': [%g, 0, 0, 1]}", red);
    glb_node(&glb, GLB_NONE, "'mesh': %d, 'extras': {'mass': %d}",
             glb_box(&glb, v3(1, height, 1), paint), mass);
    return importing_open(glb_write(&glb, name))->fingerprint;
}

static void a_fingerprint_follows_shape_and_not_paint(void **state) {
    (void)state;
    uint64_t plain = fingerprint_of("a.glb", 1, 1, 1);
    assert_true(fingerprint_of("b.gltf", 1, 0.5f, 1) == plain);
    assert_true(fingerprint_of("a.glb", 2, 1, 1) != plain);
    assert_true(fingerprint_of("a.glb", 1, 1, 2) != plain);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keeps_nodes_and_shares_linked_meshes),
        cmocka_unit_test(keeps_custom_properties_of_every_type),
        cmocka_unit_test(multiplies_linear_colours_and_gives_srgb),
        cmocka_unit_test(reads_an_embedded_picture_top_row_first),
        cmocka_unit_test(applies_a_texture_transform),
        cmocka_unit_test(tells_apart_bones_of_one_name_and_mends_weights),
        cmocka_unit_test(starts_clips_at_their_first_key_and_holds_steps),
        cmocka_unit_test(a_fingerprint_follows_shape_and_not_paint),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
