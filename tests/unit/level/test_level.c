// A level file as a whole: its defaults, names, shipped kinds and pictures, and the documented one.
#include "core/file.h"
#include "overhear.h"
#include "quoted.h"
#include "scratch.h"
#include "sim/sim.h"
#include "testing.h"

#include <sys/stat.h>
#include <unistd.h>

#define LEAST "'ball': {}, 'scenery': [" QUOTED_FLOOR "]"

static Error error;

static void needs_only_a_ball_and_a_floor(void **state) {
    (void)state;
    Level *level = quoted_level("{" LEAST "}");
    assert_string_equal(level->name, "level");
    assert_near(level->ball.diameter_m, 0.25, 0);
    assert_true(level->rules.stick_ratio == 0.0064 && level->rules.growth == 1);
    assert_true(level->rules.goal_diameter_m == 0 && level->rules.seconds == 0);
    level_destroy(level);
}

static void names_kinds_for_the_player(void **state) {
    (void)state;
    Level *level =
        quoted_level("{" LEAST ", 'kinds': {'tea-cup': {'parts': [{'sphere': 1}]},"
                     " 'm': {'parts': [{'sphere': 1}], 'name': 'ねずみ', 'plural': 'Mice'}}}");
    assert_string_equal(level->kinds.items[0].name, "Tea cup");
    assert_string_equal(level->kinds.items[0].plural, "Tea cups");
    assert_string_equal(level->kinds.items[1].name, "ねずみ");
    assert_string_equal(level->kinds.items[1].plural, "Mice");
    level_destroy(level);
}

static void its_own_kind_hides_a_shipped_one(void **state) {
    (void)state;
    Level *level =
        quoted_level("{" LEAST ", 'kinds': {'Apple': {'parts': [{'box': [1, 2, 3]}]}},"
                     " 'props': [{'kind': 'banana'}, {'kind': 'apple'}, {'kind': 'BANANA'}],"
                     " 'rules': {'goal_kinds': ['apple', 'banana', 'Apple']}}");
    const Placement *props = level->props.items;
    assert_near(level->kinds.items[props[1].kind].volume_m3, 6, 0);
    assert_string_equal(level->kinds.items[props[0].kind].id, "banana");
    assert_int_equal(props[0].kind, props[2].kind);
    assert_int_equal(level->goal_kinds.count, 2);
    level_destroy(level);
}

static void the_fingerprint_ignores_layout_but_not_values(void **state) {
    (void)state;
    Level *levels[] = {quoted_level("{'name':'a'," LEAST "}"),
                       quoted_level("// b\r\n{ 'name' : 'a',\n" LEAST ", }"),
                       quoted_level("{'name':'b'," LEAST "}")};
    assert_true(levels[0]->fingerprint == levels[1]->fingerprint);
    assert_true(levels[0]->fingerprint != levels[2]->fingerprint);
    for (int i = 0; i < COUNT_OF(levels); i++)
        level_destroy(levels[i]);
}

static void warns_of_keys_that_do_nothing(void **state) {
    (void)state;
    const char *text =
        quoted_json("{" LEAST ", 'rules': {'grwoth': 2}, 'kinds': {'a': {'parts': ["
                    "{'sphere': 1, 'bevel': 0.1}, {'box': [1, 1, 1], 'sides': 6}]}}}");
    overhear_start();
    Level *level = level_parse("level.json", text, &error);
    const char *heard = overhear_stop();
    assert_non_null(level);
    assert_contains(heard, "rules.grwoth: unknown key, ignored (did you mean \"growth\"?)");
    assert_contains(heard, "kinds.a.parts[0].bevel: only a box");
    assert_contains(heard, "kinds.a.parts[1].sides: only a round shape");
    level_destroy(level);
}

// All that is read of a picture before it is drawn.
static Path write_png_header(const char *name, int width) {
    uint8_t png[] = "\x89PNG\r\n\x1a\n"
                    "\0\0\0\x0dIHDR\0\0\0\0\0\0\0\x01\x08\x02\0\0\0crc."
                    "\0\0\0\0IDAT";
    png[18] = (uint8_t)(width >> 8);
    png[19] = (uint8_t)width;
    return scratch_write(name, png, sizeof png - 1);
}

static Level *level_with_texture(const char *name) {
    const char *text = quoted_json("{'ball': {}, 'scenery': [{'box': [1, 1, 1], 'texture': '%s'},"
                                   " {'sphere': 1, 'texture': '%s'}]}",
                                   name, name);
    return level_load(scratch_write_text("mine/level.json", text).text, &error);
}

static void finds_pictures_beside_the_level_and_then_among_the_shipped(void **state) {
    (void)state;
    write_png_header("mine/art/wide.png", 8192);
    write_png_header("mine/milk.png", 1);
    const char *cases[][2] = {{"art/wide.png", "/mine/art/wide.png"},
                              {"art\\\\wide.png", "/mine/art/wide.png"},
                              {"milk.png", "/mine/milk.png"},
                              {"juice.png", "/assets/textures/juice.png"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Level *level = level_with_texture(cases[i][0]);
        require(level, "%s", error.text);
        assert_int_equal(level->textures.count, 1);
        assert_contains(level->textures.items[0].path, cases[i][1]);
        level_destroy(level);
    }
}

static void refuses_pictures_from_elsewhere_or_too_large(void **state) {
    (void)state;
    Path outside = write_png_header("mine-too/private.png", 1);
    write_png_header("mine/huge.png", 8193);
    scratch_write_text("mine/words.png", "not a picture");
    assert_int_equal(symlink(outside.text, scratch_path("mine/link.png").text), 0);
    const char *cases[][2] = {{"../mine-too/private.png", "outside this file's folder"},
                              {outside.text, "outside this file's folder"},
                              {"link.png", "outside this file's folder"},
                              {"huge.png", "8193x1, over the limit of 8192"},
                              {"words.png", "save it as PNG or JPEG"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        assert_null(level_with_texture(cases[i][0]));
        assert_contains(error.text, "level.json: scenery[0].texture: ");
        assert_contains(error.text, cases[i][1]);
    }
}

static void goes_on_without_a_missing_picture(void **state) {
    (void)state;
    scratch_write_text("mine/level.json", "");
    assert_int_equal(mkfifo(scratch_path("mine/pipe.png").text, 0600), 0);
    const char *names[] = {"none.png", "pipe.png"};
    for (int i = 0; i < COUNT_OF(names); i++) {
        overhear_start();
        Level *level = level_with_texture(names[i]);
        assert_contains(overhear_stop(), "using the plain colour");
        require(level, "%s", error.text);
        assert_int_equal(level->kinds.items[0].parts[0].texture, TEXTURE_NONE);
        level_destroy(level);
    }
}

static void check_loads_in_silence(const char *text, int prop_count) {
    overhear_start();
    Level *level = level_parse("levels.md", text, &error);
    assert_string_equal(overhear_stop(), "");
    require(level, "%s", error.text);
    SimSettings settings = sim_settings(level);
    Sim *sim = sim_create(level, &settings, &error);
    require(sim, "%s", error.text);
    assert_int_equal(sim->props.count, prop_count);
    sim_destroy(sim);
    level_destroy(level);
}

// Cuts the next block of code out of a page, and moves past it.
static const char *next_example(char **page) {
    char *start = strstr(*page, "```jsonc\n"), *end = start ? strstr(start + 3, "```") : NULL;
    require(end, "an example is missing");
    *end = '\0';
    *page = end + 3;
    return strchr(start, '\n');
}

static void the_documented_examples_load(void **state) {
    (void)state;
    FileData page;
    require(file_read(SOURCE_ROOT "/docs/levels.md", 1, &page, &error), "%s", error.text);
    char *rest = page.bytes;
    check_loads_in_silence(next_example(&rest), 210);
    check_loads_in_silence(quoted_json("{" LEAST ", %s}", next_example(&rest)), 12);
    check_loads_in_silence(quoted_json("{" LEAST ", %s}", next_example(&rest)), 3);
    Level *room = quoted_level("{'base': 'room'}");
    check_loads_in_silence(next_example(&rest), level_prop_count(room) + 20);
    level_destroy(room);
    free(page.bytes);
}

static void plurals_follow_the_regular_rules(void **state) {
    (void)state;
    const char *const pairs[][2] = {{"Box", "Boxes"}, {"Bench", "Benches"}, {"Cherry", "Cherries"},
                                    {"Key", "Keys"},  {"Moth", "Moths"},    {"A", "As"}};
    for (int i = 0; i < COUNT_OF(pairs); i++) {
        Level *level = quoted_level("{'ball': {}, 'scenery': [{'kind': 'k'}], 'kinds': {'k': "
                                    "{'name': '%s', 'parts': [{'sphere': 1}]}}}",
                                    pairs[i][0]);
        assert_string_equal(level->kinds.items[0].plural, pairs[i][1]);
        level_destroy(level);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(plurals_follow_the_regular_rules),
        cmocka_unit_test(needs_only_a_ball_and_a_floor),
        cmocka_unit_test(names_kinds_for_the_player),
        cmocka_unit_test(its_own_kind_hides_a_shipped_one),
        cmocka_unit_test(the_fingerprint_ignores_layout_but_not_values),
        cmocka_unit_test(warns_of_keys_that_do_nothing),
        cmocka_unit_test(finds_pictures_beside_the_level_and_then_among_the_shipped),
        cmocka_unit_test(refuses_pictures_from_elsewhere_or_too_large),
        cmocka_unit_test(goes_on_without_a_missing_picture),
        cmocka_unit_test(the_documented_examples_load),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
