// Models as other people's tools write them. samples/models/convert.py makes the files.
#include "core/file.h"
#include "importing.h"

static const uint8_t RED[] = {255, 0, 0, 255};

static Path export_named(const char *name) {
    return paths_format(IMPORTING_SAMPLES "/exports/%s", name);
}

static const ModelFile *open_quietly(const char *name) {
    const ModelFile *file = importing_open(export_named(name));
    assert_string_equal(importing_warnings(), "");
    return file;
}

static int triangle_count(const ModelFile *file) {
    int count = 0;
    for (int i = 0; i < file->mesh_count; i++)
        count += file->meshes[i].index_count / 3;
    return count;
}

// A green post and a sign with a picture, red above blue.
static void assert_is_whole(const ModelFile *file) {
    assert_int_equal(triangle_count(file), 24);
    assert_int_equal(file->image_count, 1);
    assert_true(file->images[0].rgba[0] > 230 && file->images[0].rgba[2] < 30);
    assert_near(glms_vec3_hadd(bounds_size(importing_bounds(file))), 3, 1e-3);
}

static void reads_what_gltfpack_and_gltf_transform_write(void **state) {
    (void)state;
    const char *names[] = {"gltfpack.glb", "gltfpack-cc.glb", "optimize.glb", "optimize-draco.glb",
                           "optimize-avif.glb"};
    for (int i = 0; i < COUNT_OF(names); i++) {
        const ModelFile *file = open_quietly(names[i]);
        assert_is_whole(file);
        assert_vector(importing_bounds(file).max, 1.1, 1, 0.6, 1e-3);
        assert_near(file->rig.clips[0].duration_s, 1, 0.04);
        for (const ModelMesh *mesh = file->meshes; mesh < file->meshes + file->mesh_count; mesh++) {
            assert_near(glms_vec3_max(glms_vec3_abs(mesh->vertices[0].normal)), 1, 0.01);
            if (mesh->image == MODEL_NO_IMAGE)
                assert_color(mesh->vertices[0].color, 188, 255, 124);
            else
                assert_near(fabs(mesh->vertices[0].uv.y - 0.5), 0.25, 0.01);
        }
    }
}

// Only a recent meshoptimizer can decode it.
static void the_later_meshopt_is_read_or_refused_by_name(void **state) {
    (void)state;
    ModelFile file = {0};
    Error error;
    if (model_file_open(&file, export_named("gltfpack-cz.glb").text, NULL, &error))
        assert_is_whole(&file);
    else
        assert_contains(error.text, "its KHR_meshopt_compression cannot be read");
    model_file_close(&file);
}

static void reads_collada_3ds_directx_and_ply_whole(void **state) {
    (void)state;
    assert_is_whole(open_quietly("post.dae"));
    assert_is_whole(open_quietly("post.3ds"));
    assert_is_whole(open_quietly("post.x"));
    assert_int_equal(triangle_count(open_quietly("post.ply")), 24);
    assert_int_equal(triangle_count(open_quietly("text.ply")), 24);
    assert_near(open_quietly("text.ply")->meshes[0].vertices[0].color.r, MODEL_BARE_GREY, 1);
}

static void a_file_that_is_cut_short_never_loads_as_a_fragment(void **state) {
    (void)state;
    const char *names[] = {"post.dae", "post.3ds",    "post.x",      "post.ply",
                           "text.ply", "painted.3mf", "optimize.glb"};
    for (int i = 0; i < COUNT_OF(names); i++) {
        FileData data;
        assert_true(file_read(export_named(names[i]).text, 1, &data, &(Error){""}));
        for (size_t tenths = 3; tenths < 10; tenths += 2)
            assert_contains(
                importing_refusal(scratch_write(names[i], data.bytes, data.size * tenths / 10)),
                "cut short");
        free(data.bytes);
    }
}

static void reads_3mf_with_its_unit_and_stands_it_up(void **state) {
    (void)state;
    const ModelFile *file = open_quietly("red.3mf");
    assert_vector(importing_bounds(file).max, 0.02, 0.04, 0, 1e-6);
    assert_vector(importing_bounds(file).min, 0, 0, -0.03, 1e-6);
    for (int i = 0; i < file->meshes[0].vertex_count; i++)
        assert_color(file->meshes[0].vertices[i].color, 255, 0, 0);
    file = open_quietly("slicer.3mf");
    assert_vector(bounds_size(importing_bounds(file)), 0.12, 0.1, 0.08, 1e-4);
    assert_color(file->meshes[0].vertices[0].color, MODEL_BARE_GREY, MODEL_BARE_GREY,
                 MODEL_BARE_GREY);
}

static void reads_3mf_colours_materials_pictures_and_parts(void **state) {
    (void)state;
    const ModelFile *file = open_quietly("painted.3mf");
    assert_near(importing_bounds(file).max.y, 40 * 0.0254, 1e-5);
    const ModelMesh *plain = &file->meshes[0], *pictured = &file->meshes[1];
    assert_color(plain->vertices[plain->indices[0]].color, 255, 255, 0);
    assert_color(plain->vertices[plain->indices[3]].color, 0, 0, 255);
    assert_color(plain->vertices[plain->indices[6]].color, 0, 255, 0);
    assert_memory_equal(file->images[pictured->image].rgba, RED, 4);
    assert_near(pictured->vertices[pictured->indices[1]].uv.y, 0.25, 1e-6);
    assert_true(pictured->sampling.across == WRAP_CLAMP && pictured->sampling.down == WRAP_MIRROR);

    file = open_quietly("parts.3mf");
    assert_int_equal(file->mesh_count, 1);
    assert_int_equal(importing_node(file, "pair"), 1);
    assert_vector(importing_bounds(file).max, 1.2, 0.85, 0, 1e-5);
}

static Color color_of_stl(const char *title, size_t title_size, uint16_t first, uint16_t second) {
    char bytes[84 + 2 * 50] = {[80] = 2};
    memcpy(bytes, title, title_size);
    for (size_t i = 0; i < 2; i++) {
        memcpy(bytes + 84 + 50 * i + 12, (float[]){0, 0, 0, 2, 0, 0, 0, 3, (float)i}, 36);
        memcpy(bytes + 84 + 50 * i + 48, i ? &second : &first, 2);
    }
    return importing_open(scratch_write("spare.stl", bytes, sizeof bytes))
        ->meshes[0]
        .vertices[0]
        .color;
}

static void the_spare_bytes_of_an_stl_are_a_colour_only_where_it_says_so(void **state) {
    (void)state;
    static const char MAGICS[] = "COLOR=\0\xff\0\xff";
    const struct {
        Color got, expected;
    } cases[] = {
        {color_of_stl("", 0, 0x8000, 0x8000), {170, 170, 170, 255}},
        {color_of_stl("a part", 6, 0xfc00, 0x1234), {170, 170, 170, 255}},
        {color_of_stl("VisCAM", 6, 0xfc00, 0xfc00), {255, 0, 0, 255}},
        {color_of_stl(MAGICS, 10, 0x001f, 0x8000), {255, 0, 0, 255}},
        {color_of_stl(MAGICS, 10, 0x8000, 0x001f), {0, 255, 0, 255}},
        {color_of_stl(MAGICS, 10, 0, 0), {0, 255, 0, 255}},
    };
    for (int i = 0; i < COUNT_OF(cases); i++)
        assert_color(cases[i].got, cases[i].expected.r, cases[i].expected.g, cases[i].expected.b);
}

static void reads_text_in_capitals_and_in_utf16(void **state) {
    (void)state;
    assert_int_equal(
        triangle_count(importing_open(scratch_write_text(
            "loud.stl", "SOLID A\nFACET NORMAL 0 0 1\nOUTER LOOP\nVERTEX 0 0 0\nVERTEX 2 0 0\n"
                        "VERTEX 0 3E0 0\nENDLOOP\nENDFACET\nENDSOLID A\n"))),
        1);
    static const uint16_t WIDE[] = u"\ufeffv 0 0 0\r\nv 1 0 0\r\nv 0 1 0\r\nf 1 2 3\r\n";
    assert_int_equal(
        triangle_count(importing_open(scratch_write("wide.obj", WIDE, sizeof WIDE - 2))), 1);
}

static void names_what_an_obj_or_a_ply_has_that_is_not_shown(void **state) {
    (void)state;
    scratch_write_text("rich.mtl", "newmtl m\nKd 1 0 0\nd 0.5\nbump b.png\n");
    importing_open(scratch_write_text(
        "rich.obj", "mtllib rich.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl m\n"
                    "f 1 2 3\nl 1 2\nsurf 0 1 0 1 1 2 3\nusemtl other\nf 3 2 1\n"));
    const char *names[] = {"NURBS", "points and lines", "bump maps", "transparency",
                           "its .mtl file lacks"};
    for (int i = 0; i < COUNT_OF(names); i++)
        assert_contains(importing_warnings(), names[i]);
    importing_open(scratch_write_text(
        "faces.ply",
        "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty "
        "float z\n"
        "element face 1\nproperty list uchar int vertex_indices\nproperty uchar red\nend_header\n"
        "0 0 0\n1 0 0\n0 1 0\n3 0 1 2 255\n"));
    assert_contains(importing_warnings(), "the colours of faces");
}

static Image picture_of(Path path, Arena *arena) {
    Image image;
    Error error;
    require(image_load(path.text, 64, arena, &image, &error), "%s", error.text);
    return image;
}

static void a_picture_may_be_webp_or_svg(void **state) {
    (void)state;
    Arena arena = {0};
    Image image = picture_of(export_named("flag.webp"), &arena);
    assert_int_equal(image.width, 16);
    assert_memory_equal(image.rgba, RED, 4);
    image = picture_of(
        scratch_write_text(
            "logo.svg",
            "\xef\xbb\xbf<?xml version='1.0'?>\n<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 "
            "0 40 20'>"
            "<style>.a{fill:#f00}</style><rect class='a' width='10' height='20' "
            "fill-opacity='0.5'/>"
            "<text x='22' y='18' font-size='20' font-family='sans-serif'>H</text></svg>"),
        &arena);
    assert_true(image.width == 64 && image.height == 32);
    assert_memory_equal(image.rgba, RED, 3);
    assert_near(image.rgba[3], 128, 1);
    int inked = 0;
    for (int i = 0; i < 64 * 32; i++)
        inked += i % 64 > 32 && image.rgba[4 * i + 3] > 128;
    // The letter is drawn with the system's fonts: it is there, and is no empty box.
    assert_in_range(inked, 100, 400);
    Error error;
    assert_false(image_check(scratch_write_text("bad.svg", "<svg><rect</svg>").text, &error));
    assert_contains(error.text, "bad.svg: it cannot be read as SVG");
    arena_destroy(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_what_gltfpack_and_gltf_transform_write),
        cmocka_unit_test(the_later_meshopt_is_read_or_refused_by_name),
        cmocka_unit_test(reads_collada_3ds_directx_and_ply_whole),
        cmocka_unit_test(a_file_that_is_cut_short_never_loads_as_a_fragment),
        cmocka_unit_test(reads_3mf_with_its_unit_and_stands_it_up),
        cmocka_unit_test(reads_3mf_colours_materials_pictures_and_parts),
        cmocka_unit_test(the_spare_bytes_of_an_stl_are_a_colour_only_where_it_says_so),
        cmocka_unit_test(reads_text_in_capitals_and_in_utf16),
        cmocka_unit_test(names_what_an_obj_or_a_ply_has_that_is_not_shown),
        cmocka_unit_test(a_picture_may_be_webp_or_svg),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
