// Pictures: how they are decoded, and where a model's may come from.
#include "core/file.h"
#include "importing.h"
#include "level/texture.h"

#include <glob.h>
#include <sys/stat.h>
#include <unistd.h>

static const uint8_t RED[] = {255, 0, 0, 255}, BLUE[] = {0, 0, 255, 255};
static Arena arena;
static Error error;

static Path write_png(const char *name, PngPicture picture) {
    Bytes png = png_bytes(picture);
    Path path = scratch_write(name, png.items, (size_t)png.count);
    LIST_FREE(png);
    return path;
}

static Image load(Path path, int longest_side) {
    Image image;
    require(image_load(path.text, longest_side, &arena, &image, &error), "%s", error.text);
    return image;
}

static void decodes_png_of_every_depth_and_type(void **state) {
    (void)state;
    static const uint8_t PALETTE[] = {1, 2, 3, 4, 5, 6}, ALPHAS[] = {255, 7};
    static const struct {
        int depth, type;
        uint8_t row[8], expected[4];
    } CASES[] = {{1, PNG_GREY, {0x80}, {255, 255, 255, 255}},
                 {2, PNG_GREY, {0x40}, {85, 85, 85, 255}},
                 {16, PNG_GREY, {9, 9}, {9, 9, 9, 255}},
                 {8, PNG_GREY_ALPHA, {9, 50}, {9, 9, 9, 50}},
                 {4, PNG_PALETTE, {0x10}, {4, 5, 6, 7}},
                 {8, PNG_RGB, {1, 2, 3}, {1, 2, 3, 255}},
                 {16, PNG_RGBA, {1, 1, 2, 2, 3, 3, 4, 4}, {1, 2, 3, 4}}};
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        bool indexed = CASES[i].type == PNG_PALETTE;
        PngPicture picture = {1,
                              1,
                              CASES[i].depth,
                              CASES[i].type,
                              CASES[i].row,
                              indexed ? PALETTE : NULL,
                              indexed ? ALPHAS : NULL,
                              2};
        assert_memory_equal(load(write_png("any.png", picture), 8).rgba, CASES[i].expected, 4);
    }
}

// Whether the pixel of flag.jpg is from its red half.
static bool is_red(Image image, int x, int y) {
    const uint8_t *pixel = image.rgba + (y * image.width + x) * 4;
    assert_near(abs(pixel[0] - pixel[2]), 255, 20);
    return pixel[0] > pixel[2];
}

static void decodes_jpeg_whatever_its_name_and_stands_a_photo_upright(void **state) {
    (void)state;
    FileData jpeg;
    assert_true(file_read(IMPORTING_SAMPLES "/flag.jpg", 1, &jpeg, &error));
    Image image = load(scratch_write("flag.png", jpeg.bytes, jpeg.size), 64);
    assert_true(image.width == 16 && is_red(image, 0, 0) && !is_red(image, 0, 15));

    // By EXIF orientation: is it red at the top left, and at the top right?
    static const bool TOP_CORNERS[9][2] = {[1] = {1, 1}, {1, 1}, {0, 0}, {0, 0},
                                           {1, 0},       {0, 1}, {0, 1}, {1, 0}};
    for (int turn = 1; turn <= 8; turn++) {
        char head[] = "\xff\xd8\xff\xe1\0\x22"
                      "Exif\0\0MM\0*\0\0\0\x08\0\1\x01\x12\0\3\0\0\0\1\0?\0\0\0\0\0\0";
        head[31] = (char)turn;
        Bytes photo = {0};
        bytes_add(&photo, head, sizeof head - 1);
        bytes_add(&photo, jpeg.bytes + 2, jpeg.size - 2);
        image = load(scratch_write("photo.jpg", photo.items, (size_t)photo.count), 64);
        LIST_FREE(photo);
        assert_int_equal(is_red(image, 0, 0), TOP_CORNERS[turn][0]);
        assert_int_equal(is_red(image, 15, 0), TOP_CORNERS[turn][1]);
    }
    free(jpeg.bytes);
}

static void scales_down_without_the_colour_of_what_is_clear(void **state) {
    (void)state;
    const uint8_t row[] = {255, 0, 0, 255, 0, 255, 0, 0, 0, 0, 100, 255, 0, 0, 200, 255};
    Image image = load(png_write("wide.png", 4, 1, row), 2);
    assert_true(image.width == 2 && image.height == 1);
    assert_memory_equal(image.rgba, ((uint8_t[]){255, 0, 0, 128, 0, 0, 150, 255}), 8);
}

static void refuses_bad_pictures_by_name_and_cause(void **state) {
    (void)state;
    const struct {
        Path path;
        const char *cause;
    } cases[] = {
        {write_png("tall.png", (PngPicture){1, 8193, 8, .type = PNG_RGB}),
         "1x8193, over the limit"},
        {write_png("vast.png", (PngPicture){90000, 90000, 8, .type = PNG_RGB}),
         "90000x90000, over"},
        {write_png("hollow.png", (PngPicture){8, 8, 8, .type = PNG_RGB}), "damaged or cut short"},
        {scratch_write_text("logo.png", "Dear Ann,"), "save it as PNG or JPEG"},
        {scratch_write_text("logo.svg", "<svg/>"), "give it a viewBox"},
        {scratch_write_text("empty.png", ""), "it is empty"},
        {scratch_path("none.png"), "No such file"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        assert_false(image_load(cases[i].path.text, 64, &arena, &(Image){0}, &error));
        assert_contains(error.text, cases[i].path.text);
        assert_contains(error.text, cases[i].cause);
    }
}

static void a_shipped_picture_decodes_as_any_other_does(void **state) {
    (void)state;
    glob_t found;
    assert_int_equal(glob(SOURCE_ROOT "/assets/textures/*.png", 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        Image expected = load(paths_format("%s", found.gl_pathv[i]), IMAGE_MAX_SIDE);
        int width, height;
        uint8_t *pixels = texture_decode(found.gl_pathv[i], &width, &height);
        assert_true(width == expected.width && height == expected.height);
        assert_memory_equal(pixels, expected.rgba, (size_t)width * height * 4);
        texture_free(pixels);
    }
    globfree(&found);
}

static const ModelFile *open_naming(const char *uri) {
    Glb glb = {0};
    int material = glb_material(&glb, "'pbrMetallicRoughness': {'baseColorTexture': {'index': %d}}",
                                glb_picture_file(&glb, uri));
    glb_node(&glb, GLB_NONE, "'mesh': %d", glb_box(&glb, v3(1, 1, 1), material));
    return importing_open_for(glb_write(&glb, "level/models/box.glb"), scratch_path("level").text);
}

static void finds_pictures_as_other_machines_name_them(void **state) {
    (void)state;
    png_write("level/models/Maps/Caf\u00e9 Top.png", 1, 1, RED);
    png_write("level/models/100%25.png", 1, 1, RED);
    png_write("level/models/Textures/tucked.png", 1, 1, RED);
    png_write("level/shared.png", 1, 1, RED);
    png_write("level/models/copied.png", 1, 1, RED);
    Path original = png_write("elsewhere/copied.png", 1, 1, BLUE);
    const char *names[] = {"Maps/Caf%C3%A9%20Top.png",
                           "..\\\\models\\\\MAPS\\\\caf\u00e9 top.PNG",
                           "C:\\\\Users\\\\Ann\\\\maps\\\\Caf\u00e9 Top.png",
                           "file:///D:/work/100%2525.png",
                           "100%25.png",
                           "tucked.png",
                           "../shared.png",
                           original.text};
    for (int i = 0; i < COUNT_OF(names); i++) {
        const ModelFile *file = open_naming(names[i]);
        require(file->image_count == 1, "%s", importing_warnings());
        assert_memory_equal(file->images[0].rgba, RED, 4);
    }
    assert_int_equal(open_naming("milk.png")->images[0].width, 128);
}

static void takes_no_picture_from_elsewhere_and_goes_on_without(void **state) {
    (void)state;
    Path private = png_write("level-two/private.png", 1, 1, BLUE);
    scratch_write_text("level/models/words.png", "not a picture");
    assert_int_equal(symlink(private.text, scratch_path("level/models/link.png").text), 0);
    assert_int_equal(symlink("../level-two", scratch_path("level/door").text), 0);
    assert_int_equal(mkfifo(scratch_path("level/models/pipe.png").text, 0600), 0);
    const char *cases[][2] = {
        {private.text, "outside the model's and the level's folder"},
        {"../../level-two/private.png", "outside"},
        {"%2e%2e/%2e%2e/level-two/private.png", "outside"},
        // A confined reader cannot list the folder to try another letter case.
        {"../../LEVEL-TWO/private.png", "using the plain colour"},
        {"link.png", "outside"},
        {"../door/private.png", "outside"},
        {"pipe.png", "missing"},
        {"words.png", "save it as PNG or JPEG"},
        {"later.png", "\"later.png\" is missing: put it beside the model"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const ModelFile *file = open_naming(cases[i][0]);
        assert_int_equal(file->image_count, 0);
        assert_int_equal(file->meshes[0].image, MODEL_NO_IMAGE);
        assert_contains(importing_warnings(), cases[i][1]);
        assert_contains(importing_warnings(), "box.glb: ");
        assert_contains(file->sources[1], "/level/models/");
    }
}

static void takes_no_buffer_or_materials_from_elsewhere(void **state) {
    (void)state;
    scratch_write_text("private/paint.mtl", "newmtl paint\nKd 1 0 0\n");
    const ModelFile *file = importing_open(scratch_write_text(
        "mine/a.obj",
        "mtllib ../private/paint.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl paint\nf 1 2 3\n"));
    assert_contains(importing_warnings(), "outside");
    assert_true(file->meshes[0].vertices[0].color.g > 0);

    Glb glb = {0};
    glb_node(&glb, GLB_NONE, "'mesh': %d", glb_box(&glb, v3(1, 1, 1), GLB_NONE));
    Path model = glb_write(&glb, "mine/b.gltf"), buffer = scratch_path("mine/b.bin");
    assert_int_equal(rename(buffer.text, scratch_path("private/b.bin").text), 0);
    assert_contains(importing_refusal(model), "\"b.bin\" is missing: put it beside the model");
    assert_int_equal(symlink("../private/b.bin", buffer.text), 0);
    assert_contains(importing_refusal(model), "\"b.bin\" is outside");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(decodes_png_of_every_depth_and_type),
        cmocka_unit_test(decodes_jpeg_whatever_its_name_and_stands_a_photo_upright),
        cmocka_unit_test(scales_down_without_the_colour_of_what_is_clear),
        cmocka_unit_test(refuses_bad_pictures_by_name_and_cause),
        cmocka_unit_test(a_shipped_picture_decodes_as_any_other_does),
        cmocka_unit_test(finds_pictures_as_other_machines_name_them),
        cmocka_unit_test(takes_no_picture_from_elsewhere_and_goes_on_without),
        cmocka_unit_test(takes_no_buffer_or_materials_from_elsewhere),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    arena_destroy(&arena);
    return failures;
}
