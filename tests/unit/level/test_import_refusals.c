// Models that are cut short, misnamed, damaged or too large.
#include "core/file.h"
#include "importing.h"

#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

#define GLTF_START "{\"asset\":{\"version\":\"2.0\"},\"scenes\":[{\"nodes\":[0]}],"

static Path copy_of(Path original, const char *name, double share) {
    FileData data;
    assert_true(file_read(original.text, 1, &data, &(Error){""}));
    Path path = scratch_write(name, data.bytes, (size_t)((double)data.size * share));
    free(data.bytes);
    return path;
}

static void names_the_cause_for_what_is_no_model(void **state) {
    (void)state;
    static const char *const CASES[][3] = {
        {"a.glb", "", "it is empty"},
        {"a.glb", "Dear Ann,", "not a glTF file"},
        {"a.stl", "Dear Ann,", "not an STL file"},
        {"a.obj", "Dear Ann, here is the chair.", "it has no faces"},
        {"a.fbx", "Dear Ann, here is the chair.", "misnamed"},
        {"a.txt", "Dear Ann, here is the chair.", "export it as glTF, OBJ, FBX or STL"},
        {"a.obj", "\x89PNG\r\n", "really a PNG picture"},
        {"a.glb", "PK\3\4", "really a ZIP archive"},
        {"a.fbx", "\n<!doctype html>", "really a web page"},
        {"a.blend", "BLENDER-v304", "export it as glTF"},
        {"a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 9\n", "index out of range"},
        {"a.obj", "v 0 0 nan\nv 1 0 0\nv 0 1 0\nf 1 2 3\n", "no number"},
        {"a.stl", "solid a\nfacet normal 0 0 1\n", "cut short"},
        {"a.gltf", "{\n\"asset\": {},\n oops}", "line 3"},
        {"a.gltf", "{\"asset\": {\"version\": \"1.0\"}}", "not glTF 2.0"},
        {"a.gltf", "{\"asset\": {\"version\": \"2.0\"}}", "its scene is empty"},
        {"a.gltf", GLTF_START "\"nodes\":[{\"children\":[0]}]}", "node 0 is in the scene twice"},
        {"a.gltf", GLTF_START "\"extensionsRequired\":[\"ACME_curves\"]}", "needs ACME_curves"},
        {"a.stp", "ISO-10303-21;", "a.stp: STEP cannot be read: export it as STL or glTF"},
        {"a.obj", "ISO-10303-21;", "a.obj: STEP cannot be read"},
        {"a.USDZ", "PK\3\4", "USD cannot be read: import it into Blender"},
        {"a.md2", "IDP2", "A Quake or Doom model cannot be read"},
        {"a.ply", "ply\nformat ascii 1.0\nelement vertex 1\nend_header\n", "a PLY cloud of points"},
        {"a.fbx", "; FBX 6.1.0\nFBXHeaderExtension: {\n FBXVersion: 6100\n}\n",
         "FBX from before 2011"}};
    for (int i = 0; i < COUNT_OF(CASES); i++)
        assert_contains(importing_refusal(scratch_write_text(CASES[i][0], CASES[i][1])),
                        CASES[i][2]);

    assert_int_equal(mkfifo(scratch_path("pipe.glb").text, 0600), 0);
    assert_int_equal(mkdir(scratch_path("folder.glb").text, 0700), 0);
    assert_contains(importing_refusal(scratch_path("pipe.glb")), "a pipe or a device");
    assert_contains(importing_refusal(scratch_path("folder.glb")), "a folder");
    assert_contains(importing_refusal(paths_format("--help.glb")), "No such file");
}

static void says_that_a_file_is_cut_short(void **state) {
    (void)state;
    const Path cut[] = {copy_of(importing_write_sampler("whole.glb"), "cut.glb", 0.99),
                        copy_of(importing_write_sampler("whole.gltf"), "cut.gltf", 0.5),
                        copy_of(paths_format(IMPORTING_SAMPLES "/post.fbx"), "cut.fbx", 0.5),
                        scratch_write("cut.stl", (char[150]){[80] = 2}, 150)};
    for (int i = 0; i < COUNT_OF(cut); i++)
        assert_contains(importing_refusal(cut[i]), "cut short");
    copy_of(scratch_path("whole.bin"), "whole.bin", 0.5);
    assert_contains(importing_refusal(scratch_path("whole.gltf")), "cut short");
}

static void reads_a_misnamed_model_with_a_warning(void **state) {
    (void)state;
    const ModelFile *file = importing_open(copy_of(importing_write_sampler("b.glb"), "b.obj", 1));
    assert_int_equal(file->mesh_count, 2);
    assert_contains(importing_warnings(), "b.obj: it is really a .glb file");
}

static Path write_copies(int triangles, int copies) {
    Glb glb = {0};
    uint32_t *indices = memory_zeroed((size_t)triangles * 3, sizeof *indices);
    GlbPrimitive primitive = {.positions = &(vec3s){{0, 0, 0}},
                              .vertex_count = 1,
                              .indices = indices,
                              .index_count = triangles * 3,
                              .material = GLB_NONE};
    int mesh = glb_mesh(&glb, &primitive, 1);
    free(indices);
    for (int i = 0; i < copies; i++)
        glb_node(&glb, GLB_NONE, "'mesh': %d", mesh);
    return glb_write(&glb, "copies.glb");
}

static Path lengthened(Path path, off_t size) {
    assert_int_equal(truncate(path.text, size), 0);
    return path;
}

static void keeps_to_the_limits(void **state) {
    (void)state;
    assert_int_equal(importing_open(write_copies(4000, 500))->rig.bone_count, 501);
    assert_contains(importing_refusal(write_copies(4000, 501)),
                    "2004000 triangles, copies included, over the limit of 2000000");

    struct {
        char title[80];
        uint32_t count;
    } stl = {"", MODEL_MAX_TRIANGLES + 1};
    Path many = lengthened(scratch_write("many.stl", &stl, sizeof stl), 84 + 50 * stl.count);
    assert_contains(importing_refusal(many), "2000001 triangles");

    Bytes fan = {0};
    bytes_add(&fan, "v 0 0 0\nf", 9);
    for (int i = 0; i < MODEL_MAX_TRIANGLES + 3; i++)
        bytes_add(&fan, " 1", 2);
    assert_contains(importing_refusal(scratch_write("fan.obj", fan.items, (size_t)fan.count)),
                    "2000001 triangles");
    LIST_FREE(fan);

    Path vast = lengthened(scratch_write_text("vast.glb", ""), ((off_t)MODEL_LIMIT_MIB << 20) + 1);
    assert_contains(importing_refusal(vast), "over the limit of 256 MiB");

    Glb deep = {0};
    for (int i = 0; i < 257; i++)
        glb_node(&deep, i - 1, "'name': 'link'");
    assert_contains(importing_refusal(glb_write(&deep, "deep.glb")), "nested over 256 deep");
}

// A few bytes that ask assimp for gigabytes.
static void outlives_a_reader_that_runs_out_of_memory(void **state) {
    (void)state;
    Path greedy =
        scratch_write_text("greedy.x", "xof 0303txt 0032\nMesh m {\n350000000;\n0;0;0;,\n");
    assert_contains(importing_refusal(greedy), "too much memory");
}

static void works_where_children_are_not_waited_for(void **state) {
    (void)state;
    signal(SIGCHLD, SIG_IGN);
    const ModelFile *file = importing_open(importing_write_sampler("c.glb"));
    signal(SIGCHLD, SIG_DFL);
    assert_int_equal(file->rig.clip_count, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_the_cause_for_what_is_no_model),
        cmocka_unit_test(says_that_a_file_is_cut_short),
        cmocka_unit_test(reads_a_misnamed_model_with_a_warning),
        cmocka_unit_test(keeps_to_the_limits),
        cmocka_unit_test(outlives_a_reader_that_runs_out_of_memory),
        cmocka_unit_test(works_where_children_are_not_waited_for),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
