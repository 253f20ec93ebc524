// What carries over from OBJ, STL, FBX and the formats that are only let through.
#include "importing.h"

static const uint8_t RED[] = {255, 0, 0, 255};

#define OBJ_SQUARE "v 0 0 0\nv 2 0 0\nv 2 1 0\nv 0 1 0\nvt 0 0.25\n"

static void reads_obj_with_its_materials(void **state) {
    (void)state;
    png_write("obj/Maps/Wood Grain.png", 1, 1, RED);
    scratch_write_text("obj/my chair.mtl", "\xef\xbb\xbfnewmtl paint\r\nKd 1 0.5 0\r\n"
                                           "newmtl wood\r\nKd 0.1 0.1 0.1\r\n"
                                           "map_Kd maps\\wood grain.PNG\r\n");
    const ModelFile *file = importing_open(scratch_write_text(
        "obj/Chair.OBJ",
        "\xef\xbb\xbfmtllib My Chair.mtl\r\n" OBJ_SQUARE
        "o seat\nusemtl paint\nf 1 2 3 4\no leg\nusemtl wood\nf 1/1 3/1 2/1\nl 1 2\n"));
    assert_contains(importing_warnings(), "Chair.OBJ: it is shown without points and lines: ");
    assert_string_equal(strchr(importing_warnings(), '\n'), "\n");
    const ModelMesh *seat = &file->meshes[file->nodes[importing_node(file, "seat")].meshes[0]];
    const ModelMesh *leg = &file->meshes[file->nodes[importing_node(file, "leg")].meshes[0]];
    assert_int_equal(seat->index_count, 6);
    assert_int_equal(seat->vertex_count, 4);
    assert_color(seat->vertices[0].color, 255, 128, 0);
    assert_vector(seat->vertices[0].normal, 0, 0, 1, 0);
    assert_int_equal(leg->index_count, 3);
    assert_vector(leg->vertices[0].normal, 0, 0, -1, 0);
    assert_color(leg->vertices[0].color, 255, 255, 255);
    assert_near(leg->vertices[0].uv.y, 0.75, 0);
    assert_memory_equal(file->images[leg->image].rgba, RED, 4);
    assert_int_equal(file->source_count, 3);
}

static void reads_blenders_obj_colours_as_linear(void **state) {
    (void)state;
    scratch_write_text("linear.mtl", "newmtl paint\nKd 1 0.5 0\n");
    const ModelFile *file = importing_open(scratch_write_text(
        "linear.obj", "# Blender 3.4\nmtllib linear.mtl\n" OBJ_SQUARE "usemtl paint\nf 1 2 3\n"));
    assert_color(file->meshes[0].vertices[0].color, 255, 188, 0);
}

static void reads_obj_vertex_colours_and_warns_of_missing_materials(void **state) {
    (void)state;
    const ModelFile *file = importing_open(scratch_write_text(
        "scan.obj", "mtllib lost.mtl\nv 0 0 0 1 0.5 0\nv 1 0 0 0 0 1\nv 0 1 0 0 0 1\nf 1 2 3\n"));
    assert_contains(importing_warnings(), "scan.obj: \"lost.mtl\" is missing: put it beside");
    assert_color(file->meshes[0].vertices[0].color, 255, 128, 0);
}

static void check_lone_triangle(const ModelFile *file) {
    assert_int_equal(file->mesh_count, 1);
    assert_int_equal(file->meshes[0].index_count, 3);
    assert_vector(importing_bounds(file).max, 2, 3, 0, 0);
    assert_vector(file->meshes[0].vertices[0].normal, 0, 0, 1, 0);
}

static void reads_stl_as_text_and_binary_with_wrong_normals(void **state) {
    (void)state;
    check_lone_triangle(importing_open(scratch_write_text(
        "text.stl",
        "solid a\r\n facet normal 1 0 0\r\n  outer loop\r\n   vertex 0 0 0\r\n"
        "   vertex 2 0 0\r\n   vertex 0 3e0 0\r\n  endloop\r\n endfacet\r\nendsolid a")));
    struct {
        char title[80];
        uint32_t count;
        float normal[3], corners[9];
        char attribute_and_padding[8];
    } binary = {"solid, as some CAD programs write", 1, {0}, {0, 0, 0, 2, 0, 0, 0, 3, 0}, ""};
    check_lone_triangle(importing_open(scratch_write("binary.stl", &binary, sizeof binary)));
}

static void reads_blenders_fbx_in_metres(void **state) {
    (void)state;
    const ModelFile *file = importing_open(paths_format(IMPORTING_SAMPLES "/post.fbx"));
    assert_string_equal(importing_warnings(), "");
    assert_vector(importing_bounds(file).min, -0.1, 0, -0.2, 1e-4);
    assert_vector(importing_bounds(file).max, 1.1, 1, 0.6, 1e-4);

    const ModelNode *sign = &file->nodes[importing_node(file, "sign")];
    assert_string_equal(sign->properties, "{\"mass\":2.5}");
    const ModelMesh *pictured = &file->meshes[sign->meshes[0]];
    assert_memory_equal(file->images[pictured->image].rgba, RED, 4);
    assert_near(pictured->vertices[importing_vertex(pictured, v3(0.1f, 0.1f, 0.1f))].uv.y, 0.25, 0);

    const ModelMesh *post = &file->meshes[file->nodes[importing_node(file, "post")].meshes[0]];
    assert_color(post->vertices[0].color, 188, 255, 124);
    Skinning top = post->skinning[importing_vertex(post, v3(0.1f, 0.2f, 0.5f))];
    int upper = importing_node(file, "upper");
    assert_int_equal(post->joints[top.joints[0]].bone, upper);
    assert_near(top.weights[0], 1, 0);

    assert_int_equal(file->rig.clip_count, 1);
    const Clip *bow = &file->rig.clips[0];
    assert_string_equal(bow->name, "bow");
    assert_near(bow->duration_s, 1, 1e-4);
    float tipped = 0;
    for (const Channel *moved = bow->channels; moved < bow->channels + bow->channel_count;
         moved++) {
        if (moved->bone == upper)
            tipped = moved->rotation.values[moved->rotation.count - 1].x;
    }
    assert_near(fabsf(tipped), sqrt(0.5), 1e-4);
}

static void turns_and_scales_fbx_as_its_settings_say(void **state) {
    (void)state;
    const ModelFile *file = importing_open(scratch_write_text("inches.fbx", IMPORTING_TEXT_FBX));
    assert_vector(importing_bounds(file).min, 0, 0, -0.508, 1e-5);
    assert_vector(importing_bounds(file).max, 0.254, 0.762, 0, 1e-5);
}

static void lets_directx_and_3ds_files_through(void **state) {
    (void)state;
    const ModelFile *file = importing_open(scratch_write_text(
        "old.x", "xof 0303txt 0032\nMesh m {\n3;\n0;0;0;,\n2;0;0;,\n0;3;0;;\n1;\n3;0,1,2;;\n}\n"));
    assert_vector(bounds_size(importing_bounds(file)), 2, 3, 0, 0);

    // Chunks within chunks, each a tag and its length: one triangle, with Z up.
    static const char STUDIO[] = "MM\x56\0\0\0==\x50\0\0\0\0\x40\x4a\0\0\0m\0\0\x41\x42\0\0\0"
                                 "\x10\x41\x2c\0\0\0\3\0"
                                 "\0\0\0\0\0\0\0\0\0\0\0\0"
                                 "\0\0\0\x40\0\0\0\0\0\0\0\0"
                                 "\0\0\0\0\0\0\0\0\0\0\x40\x40"
                                 "\x20\x41\x10\0\0\0\1\0\0\0\1\0\2\0\0\0";
    file = importing_open(scratch_write("old.3ds", STUDIO, sizeof STUDIO - 1));
    assert_vector(importing_bounds(file).max, 2, 3, 0, 1e-5);
}

static void knows_a_model_by_its_ending(void **state) {
    (void)state;
    assert_true(model_file_is_named("a/B.GLB") && model_file_is_named("b.x"));
    assert_false(model_file_is_named("a.obj/b") || model_file_is_named("a.mtl") ||
                 model_file_is_named("glb"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_obj_with_its_materials),
        cmocka_unit_test(reads_blenders_obj_colours_as_linear),
        cmocka_unit_test(reads_obj_vertex_colours_and_warns_of_missing_materials),
        cmocka_unit_test(reads_stl_as_text_and_binary_with_wrong_normals),
        cmocka_unit_test(reads_blenders_fbx_in_metres),
        cmocka_unit_test(turns_and_scales_fbx_as_its_settings_say),
        cmocka_unit_test(lets_directx_and_3ds_files_through),
        cmocka_unit_test(knows_a_model_by_its_ending),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
