// Levels that are based on another.
#include "core/file.h"
#include "quoted.h"
#include "scratch.h"
#include "testing.h"

#define DEN                                                                                        \
    "'name': 'Den', 'ball': {'at': [1, 0, 2], 'diameter': 0.3, 'heading': 90},"                    \
    "'rules': {'stick_ratio': 0.1, 'growth': 2, 'goal_kinds': ['cube'], 'seconds': 60},"           \
    "'kinds': {'cube': {'parts': [{'box': [0.1, 0.1, 0.1]}]}},"                                    \
    "'groups': {'pair': [{'kind': 'cube', 'row': {'count': 2, 'step': [1, 0, 0]}}]},"              \
    "'scenery': [" QUOTED_FLOOR "], 'props': [{'kind': 'cube'}],"                                  \
    "'scatter': [{'kind': 'apple', 'count': 3, 'area': [[4, 4], [6, 6]]}]"

static Error error;

static Level *try_over(const char *base, const char *own) {
    scratch_write_text("parts/den.json", quoted_json("{%s}", base));
    Path path = scratch_write_text("own.json", quoted_json("{'base': 'parts/den.json', %s}", own));
    return level_load(path.text, &error);
}

static Level *load_over(const char *base, const char *own) {
    Level *level = try_over(base, own);
    require(level, "%s", error.text);
    return level;
}

static void keeps_what_it_does_not_change(void **state) {
    (void)state;
    Level *level = load_over(DEN, "'rules': {'growth': 5}, 'ball': {'at': [0, 1, 0]}");
    assert_string_equal(level->name, "Den");
    assert_true(level->rules.growth == 5 && level->rules.stick_ratio == 0.1);
    assert_true(level->rules.seconds == 60 && level->goal_kinds.count == 1);
    assert_vector(level->ball.at, 0, 1, 0, 0);
    assert_near(level->ball.diameter_m, 0.3, 0);
    assert_near(level->ball.heading_rad, GLM_PI / 2, 1e-6);
    assert_int_equal(level_prop_count(level), 4);
    assert_near(level->scatters.items[0].y, 0, 0);
    level_destroy(level);
}

static void adds_after_the_base_and_shares_its_names(void **state) {
    (void)state;
    Level *level =
        load_over(DEN, "'name': 'Big den', 'scenery': [{'box': [1, 1, 1]}],"
                       "'kinds': {'cube': {'parts': [{'box': [1, 1, 1]}]}},"
                       "'props': [{'group': 'pair', 'at': [5, 0, 0]}],"
                       "'scatter': [{'kind': 'cube', 'count': 1, 'area': [[0, 0], [1, 1]]}]");
    assert_string_equal(level->name, "Big den");
    assert_true(level->scenery.count == 2 && level->props.count == 3 && level->scatters.count == 2);
    assert_vector(level->props.items[0].pose.position, 0, 0.5, 0, 1e-6);
    assert_vector(level->props.items[2].pose.position, 6, 0.5, 0, 1e-6);
    assert_contains(level->scatters.items[0].path, "parts/den.json");
    assert_contains(level->scatters.items[1].path, "own.json");
    assert_string_equal(level->scatters.items[1].place, "scatter[0]");
    level_destroy(level);
}

static void its_own_goal_replaces_the_bases(void **state) {
    (void)state;
    const char *sized = "'ball': {}, 'rules': {'goal_diameter': 2}, 'props': [{'kind': 'apple'}],"
                        "'scenery': [" QUOTED_FLOOR "]";
    const struct {
        const char *base, *own;
        double diameter_m, seconds;
        int kinds;
    } CASES[] = {
        {DEN, "'rules': {'goal_diameter': 1}", 1, 60, 0},
        {DEN, "'rules': {'goal_kinds': ['apple'], 'seconds': 9}", 0, 9, 1},
        {DEN, "'rules': {'goal_kinds': [], 'seconds': 0}", 0, 0, 0},
        {sized, "'rules': {'goal_kinds': ['apple']}", 0, 0, 1},
        {sized, "'scale': 3", 6, 0, 0},
    };
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        Level *level = load_over(CASES[i].base, CASES[i].own);
        assert_near(level->rules.goal_diameter_m, CASES[i].diameter_m, 0);
        assert_near(level->rules.seconds, CASES[i].seconds, 0);
        assert_int_equal(level->goal_kinds.count, CASES[i].kinds);
        level_destroy(level);
    }
}

static void an_error_names_the_file_that_it_is_in(void **state) {
    (void)state;
    const char *const CASES[][3] = {
        {"'ball': {", "", "den.json: line 1"},
        {"'format': 2", "", "den.json: format: format 2 is newer"},
        {"'ball': {'diameter': -1}", "'ball': {'heading': 'x'}", "den.json: ball.diameter"},
        {"'ball': {}, 'props': [{'kind': 'bannana'}]", "'props': [1]", "den.json: props[0].kind"},
        {"'kinds': {'a': {'parts': [{'box': 1}]}}", "'ball': {}", "den.json: kinds.a.parts[0].box"},
        {"'groups': {'g': [{'kind': 'x'}]}", "'ball': {}, 'props': [{'group': 'g'}]",
         "den.json: groups.g[0].kind"},
        {"'ball': {}, 'rules': {'growth': -1}", "'rules': {'growth': 1}", "den.json: rules.growth"},
        {DEN, "'props': [{'kind': 'cub'}]", "own.json: props[0].kind: no kind \"cub\" (did you"},
        {"'name': 'x'", "", "own.json: \"ball\""},
        {"'base': '../own.json'", "", "own.json would be based on itself"},
        {"'base': 'den.json'", "", "den.json would be based on itself"},
        {"'base': 'gone.json'", "", "den.json: base: no level file"},
        {"'base': '.'", "", "den.json: base: no level file"},
        {"'base': 'rooom'", "", "den.json: base: no level \"rooom\""},
        {"'base': ''", "", "den.json: base: should be a shipped"},
        {"'base': 3", "", "den.json: base: "},
    };
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        assert_null(try_over(CASES[i][0], CASES[i][1]));
        assert_contains(error.text, CASES[i][2]);
    }
}

static void bases_go_eight_deep(void **state) {
    (void)state;
    scratch_write_text("chain/0.json", quoted_json("{" DEN "}"));
    for (int depth = 1; depth <= 9; depth++) {
        Path path =
            scratch_write_text(paths_format("chain/%d.json", depth).text,
                               quoted_json("{'base': '..\\\\chain\\\\%d.json'}", depth - 1));
        Level *level = level_load(path.text, &error);
        assert_true((level != NULL) == (depth <= 8));
        level_destroy(level);
    }
    assert_contains(error.text, "over the limit of 8 deep");
}

static void the_fingerprint_covers_the_base(void **state) {
    (void)state;
    Level *levels[] = {load_over(DEN, ""), load_over(DEN " /* same */", ""),
                       load_over(DEN ", 'sky': 'red'", ""), load_over(DEN, "'sky': 'red'")};
    for (int i = 1; i < COUNT_OF(levels); i++) {
        assert_true((levels[i]->fingerprint == levels[0]->fingerprint) == (i == 1));
        level_destroy(levels[i]);
    }
    level_destroy(levels[0]);
}

static void a_base_keeps_its_own_pictures_and_is_never_written_over(void **state) {
    (void)state;
    FileData png;
    require(file_read(SOURCE_ROOT "/docs/mock-card.png", 4, &png, &error), "%s", error.text);
    Path picture = scratch_write("parts/label.png", png.bytes, png.size);
    Path other = scratch_write("label.png", png.bytes, png.size);
    free(png.bytes);
    Level *level =
        load_over("'ball': {}, 'scenery': [{'box': [1, 1, 1], 'texture': 'label.png'}]", "");
    assert_int_equal(level->textures.count, 1);
    assert_contains(level->textures.items[0].path, "parts/label.png");
    assert_false(level_spares(level, picture.text, &error));
    assert_false(level_spares(level, scratch_path("parts/den.json").text, &error));
    assert_false(level_spares(level, scratch_path("own.json").text, &error));
    assert_true(level_spares(level, other.text, &error));
    level_destroy(level);
}

static void the_short_room_is_the_room(void **state) {
    (void)state;
    Level *room = level_load("room", &error), *brief = level_load("room-3min", &error);
    require(room && brief, "%s", error.text);
    assert_int_equal(brief->base_paths.count, 1);
    assert_int_equal(level_prop_count(brief), level_prop_count(room));
    assert_true(brief->rules.seconds == 180 && brief->rules.goal_diameter_m > 0);
    level_destroy(room);
    level_destroy(brief);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keeps_what_it_does_not_change),
        cmocka_unit_test(adds_after_the_base_and_shares_its_names),
        cmocka_unit_test(its_own_goal_replaces_the_bases),
        cmocka_unit_test(an_error_names_the_file_that_it_is_in),
        cmocka_unit_test(bases_go_eight_deep),
        cmocka_unit_test(the_fingerprint_covers_the_base),
        cmocka_unit_test(a_base_keeps_its_own_pictures_and_is_never_written_over),
        cmocka_unit_test(the_short_room_is_the_room),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
