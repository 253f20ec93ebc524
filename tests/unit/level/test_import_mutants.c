// Seeded damage to a file of each format. Each is read, or refused by name; one that is read makes
// a kind, or is refused by name again. The argument is how many of each to try.
#include "core/file.h"
#include "core/random.h"
#include "importing.h"
#include "level/level.h"
#include "overhear.h"

#include <ctype.h>

static int rounds = 8;

static void damage(FileData *data, Random *random) {
    static const uint32_t EXTREMES[] = {0, 0xffffffff, 0x7fffffff, 0x7f800000, 0x00ffffff};
    int size = (int)data->size, place = random_below(random, size);
    switch (random_below(random, 5)) {
    case 0:
        data->size = (size_t)place + 1;
        break;
    case 1:
        memcpy(data->bytes + place, &EXTREMES[random_below(random, COUNT_OF(EXTREMES))],
               (size_t)fmin(4, size - place));
        break;
    case 2:
        data->bytes[place] = (char)random_next(random);
        break;
    default: // another digit leaves text well formed, and so gets further
        while (place < size - 1 && !isdigit((unsigned char)data->bytes[place]))
            place++;
        data->bytes[place] = (char)('0' + random_below(random, 10));
    }
}

static bool is_read(Path path, Error *error) {
    if (model_file_is_named(path.text)) {
        Level *level = level_load_kinds(path.text, error);
        bool read = level;
        level_destroy(level);
        return read;
    }
    Arena arena = {0};
    bool read = image_load(path.text, 8, &arena, &(Image){0}, error);
    arena_destroy(&arena);
    return read;
}

static void try_mutants(Path original) {
    Error error;
    require(is_read(original, &error), "%s", error.text);
    Path name = paths_format("mutant%s", strrchr(original.text, '.'));
    int refused = 0, crashed = 0;
    for (int round = 0; round < rounds; round++) {
        FileData data;
        assert_true(file_read(original.text, 1, &data, &error));
        Random random = {(uint64_t)round + 1};
        for (int blows = 1 + round % 4; blows > 0; blows--)
            damage(&data, &random);
        Path path = scratch_write(name.text, data.bytes, data.size);
        free(data.bytes);
        overhear_start();
        bool read = is_read(path, &error);
        overhear_stop();
        if (!read)
            assert_contains(error.text, path.text);
        refused += !read;
        crashed += !read && (strstr(error.text, "crashed") || strstr(error.text, "too long"));
    }
    print_message("%s: %d of %d refused, %d after a crash or a hang\n", name.text, refused, rounds,
                  crashed);
    assert_true(refused > 0);
}

static void damaged_models_harm_nothing(void **state) {
    (void)state;
    scratch_write_text("a.mtl", "newmtl m\nKd 1 0 0\n");
    struct {
        char title[80];
        uint32_t count;
        float normal[3], corners[9];
    } stl[2] = {{"", 1, {0}, {0, 0, 0, 2, 0, 0, 0, 3, 0}}};
    const Path originals[] = {
        importing_write_sampler("a.glb"),
        importing_write_sampler("a.gltf"),
        paths_format(IMPORTING_SAMPLES "/post.fbx"),
        paths_format(IMPORTING_SAMPLES "/exports/gltfpack-cc.glb"),
        paths_format(IMPORTING_SAMPLES "/exports/optimize-draco.glb"),
        paths_format(IMPORTING_SAMPLES "/exports/painted.3mf"),
        scratch_write_text("a.fbx", IMPORTING_TEXT_FBX),
        scratch_write_text("a.obj", "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 1\nvt 0 1\n"
                                    "vn 0 0 1\nusemtl m\nf 1/1/1 2/1/1 3/1/1 4/1/1\nf -1 -2 -4\n"),
        scratch_write("a.stl", stl, sizeof *stl + 2),
        scratch_write_text("b.stl", "solid a\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\n"
                                    "vertex 2 0 0\nvertex 0 3 0\nendloop\nendfacet\nendsolid a\n")};
    for (int i = 0; i < COUNT_OF(originals); i++)
        try_mutants(originals[i]);
}

static void damaged_pictures_harm_nothing(void **state) {
    (void)state;
    try_mutants(png_write("a.png", 2, 2, (uint8_t[16]){1, 2, 3}));
    try_mutants(paths_format(IMPORTING_SAMPLES "/flag.jpg"));
}

int main(int argc, char **argv) {
    if (argc > 1)
        rounds = (int)strtol(argv[1], NULL, 10);
    const struct CMUnitTest tests[] = {cmocka_unit_test(damaged_models_harm_nothing),
                                       cmocka_unit_test(damaged_pictures_harm_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
