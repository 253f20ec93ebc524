// Where a level puts things: standing, patterns, groups, numbering, tints and the level's scale.
#include "quoted.h"
#include "testing.h"

#define KINDS                                                                                      \
    "'kinds': {'a': {'parts': [{'box': [2, 2, 2], 'color': 'tint'}], 'tints': ['#100', '#200']},"  \
    "          'b': {'parts': [{'box': [2, 4, 6], 'at': [0, 7, 0]}], 'tints': ['#300', '#400']}}"

static Level *level_with(const char *keys) {
    return quoted_level("{'ball': {}, 'scenery': [" QUOTED_FLOOR "], " KINDS ", %s}", keys);
}

static vec3s facing(const Placement *placement) {
    return glms_quat_rotatev(placement->pose.rotation, v3(0, 0, -1));
}

static void a_kind_stands_on_its_lowest_point(void **state) {
    (void)state;
    Level *level = level_with("'props': [{'kind': 'b', 'at': [1, 10, 3], 'heading': 90},"
                              "{'kind': 'b', 'at': [0, 10, 0], 'rotate': [90, 0, 0]},"
                              "{'kind': 'a', 'rotate': [0, 0, 45], 'fixed': true}]");
    const Placement *props = level->props.items;
    assert_vector(props[0].pose.position, 1, 12, 3, 1e-5);
    assert_vector(facing(&props[0]), -1, 0, 0, 1e-6);
    assert_near(props[1].pose.position.y, 13, 1e-5);
    assert_vector(props[2].pose.position, 0, sqrt(2), 0, 1e-5);
    assert_true(!props[0].fixed && props[2].fixed);
    assert_vector(level->scenery.items[0].pose.position, 0, -0.5, 0, 0);
    level_destroy(level);
}

static void lays_out_every_pattern(void **state) {
    (void)state;
    const struct {
        const char *keys;
        int count;
        float spots[6][3];
    } cases[] = {
        {"'row': {'count': 3, 'step': [1, 2, -3]}", 3, {{0, 0, 0}, {1, 2, -3}, {2, 4, -6}}},
        {"'row': {'count': 2, 'step': [0, 0, -1]}, 'at': [5, 1, 0], 'heading': 90",
         2,
         {{5, 1, 0}, {4, 1, 0}}},
        {"'row': {'count': 2, 'step': [1, 0, 0]}, 'rotate': [0, 90, 0]", 2, {{0, 0, 0}, {1, 0, 0}}},
        {"'ring': {'count': 4, 'radius': 2}", 4, {{0, 0, -2}, {-2, 0, 0}, {0, 0, 2}, {2, 0, 0}}},
        {"'ring': {'count': 3, 'radius': 2, 'arc': -180}", 3, {{0, 0, -2}, {2, 0, 0}, {0, 0, 2}}},
        {"'ring': {'count': 1, 'radius': 2, 'arc': 90}", 1, {{0, 0, -2}}},
        {"'ring': {'count': 2, 'radius': 2, 'arc': 90, 'axis': 'x'}", 2, {{0, 2, 0}, {0, 0, 2}}},
        {"'ring': {'count': 2, 'radius': 2, 'arc': 90, 'axis': 'z'}", 2, {{0, 2, 0}, {-2, 0, 0}}},
        {"'grid': {'count': [3, 1, 2], 'step': [2, 0, 4]}",
         6,
         {{-2, 0, -2}, {0, 0, -2}, {2, 0, -2}, {-2, 0, 2}, {0, 0, 2}, {2, 0, 2}}},
        {"'grid': {'count': [1, 2, 1], 'step': [0, 3, 0]}", 2, {{0, 0, 0}, {0, 3, 0}}},
        {"'pyramid': {'layers': 3, 'step': [2, 5, 0]}",
         6,
         {{-2, 0, 0}, {0, 0, 0}, {2, 0, 0}, {-1, 5, 0}, {1, 5, 0}, {0, 10, 0}}},
        {"'pyramid': {'layers': 2, 'step': [2, 5, 4]}",
         5,
         {{-1, 0, -2}, {1, 0, -2}, {-1, 0, 2}, {1, 0, 2}, {0, 5, 0}}},
        {"'curve': {'count': 4, 'through': [[0, 0, 0], [2, 0, 0], [6, 0, 0]]}",
         4,
         {{0, 0, 0}, {2, 0, 0}, {4, 0, 0}, {6, 0, 0}}},
        {"'curve': {'count': 3, 'through': [[0, 0, 0], [1, 0, -1], [0, 0, -2]]}",
         3,
         {{0, 0, 0}, {1, 0, -1}, {0, 0, -2}}},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        char keys[200];
        snprintf(keys, sizeof keys, "'props': [{'kind': 'a', %s}]", cases[i].keys);
        Level *level = level_with(keys);
        assert_int_equal(level->props.count, cases[i].count);
        for (int copy = 0; copy < cases[i].count; copy++) {
            const float *spot = cases[i].spots[copy];
            vec3s centre = level->props.items[copy].pose.position;
            require(glms_vec3_distance(centre, v3(spot[0], spot[1] + 1, spot[2])) < 1e-4f,
                    "%s: copy %d is at %g, %g, %g", keys, copy, centre.x, centre.y - 1, centre.z);
        }
        level_destroy(level);
    }
}

static void turns_copies_with_their_pattern(void **state) {
    (void)state;
    Level *level =
        level_with("'props': [{'kind': 'a', 'ring': {'count': 4, 'radius': 9}},"
                   "{'kind': 'a', 'row': {'count': 3, 'step': [3, 0, 0]}, 'spin': 90},"
                   "{'kind': 'a', 'curve': {'count': 2, 'through': [[0, 0, 0], [9, 0, 0]]}}]");
    assert_vector(facing(&level->props.items[1]), -1, 0, 0, 1e-6);
    assert_vector(facing(&level->props.items[6]), 0, 0, 1, 1e-6);
    assert_vector(facing(&level->props.items[8]), 1, 0, 0, 1e-6);
    level_destroy(level);
}

static void places_groups_within_groups_in_file_order(void **state) {
    (void)state;
    Level *level = level_with(
        "'groups': {'outer': [{'group': 'PAIR', 'at': [10, 0, 0], 'heading': 90}], 'none': [],"
        "           'pair': [{'kind': 'a'}, {'kind': 'B', 'at': [0, 0, -5]}]},"
        "'props': [{'kind': 'b'}, {'group': 'none'},"
        "          {'group': 'outer', 'fixed': true, 'row': {'count': 2, 'step': [0, 100, 0]}},"
        "          {'kind': ['a', 'a', 'b'], 'row': {'count': 4, 'step': [9, 0, 0]}}]");
    const char *order = "babab"
                        "aaba";
    assert_int_equal(level->props.count, 9);
    for (int i = 0; i < 9; i++) {
        assert_int_equal(level->kinds.items[level->props.items[i].kind].id[0], order[i]);
        assert_int_equal(level->props.items[i].fixed, i >= 1 && i <= 4);
    }
    assert_vector(level->props.items[3].pose.position, 10, 101, 0, 1e-4);
    assert_vector(level->props.items[4].pose.position, 5, 102, 0, 1e-4);
    level_destroy(level);
}

static void each_kind_takes_its_tints_in_turn(void **state) {
    (void)state;
    const char *cases[][2] = {
        {"{'kind': 'a', 'row': {'count': 3, 'step': [9, 0, 0]}}", "121"},
        {"{'kind': ['a', 'b'], 'row': {'count': 4, 'step': [9, 0, 0]}}", "1324"},
        {"{'kind': 'a'}, {'kind': 'b'}, {'kind': 'a'}, {'kind': 'b'}", "1324"},
        {"{'group': 'one', 'row': {'count': 3, 'step': [9, 0, 0]}}, {'kind': 'a'}", "1212"},
        {"{'group': 'painted', 'row': {'count': 2, 'step': [9, 0, 0]}}, {'kind': 'a'}", "991"},
        {"{'kind': 'a', 'color': ['#000', '#800'], 'row': {'count': 3, 'step': [9, 0, 0]}}", "080"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        char keys[300], reds[8] = "";
        snprintf(keys, sizeof keys,
                 "'groups': {'one': [{'kind': 'a'}], 'painted': [{'kind': 'a', 'color': '#900'}]},"
                 "'props': [%s]",
                 cases[i][0]);
        Level *level = level_with(keys);
        LIST_EACH (prop, level->props) {
            reds[prop - level->props.items] = (char)('0' + prop->tint.r / 0x11);
            assert_int_equal(prop->tint.a, 255);
        }
        assert_string_equal(reds, cases[i][1]);
        level_destroy(level);
    }
}

static void scale_multiplies_every_length(void **state) {
    (void)state;
    Level *level = quoted_level(
        "{'scale': 10, 'ball': {'at': [1, 2, 3], 'diameter': 0.5}, 'rules': {'goal_diameter': 2},"
        " 'kinds': {'a': {'parts': [{'box': [2, 2, 2]}]},"
        "           'b': {'parts': [{'sphere': 1}], 'volume': 3}},"
        " 'groups': {'g': [{'kind': 'a', 'at': [1, 0, 0]}]}, 'scenery': [" QUOTED_FLOOR "],"
        " 'props': [{'group': 'g', 'at': [0, 0, 4], 'row': {'count': 2, 'step': [3, 0, 0]}}],"
        " 'scatter': [{'kind': 'b', 'count': 5, 'area': [[4, -2], [-1, 3]]}]}");
    assert_vector(level->ball.at, 10, 20, 30, 0);
    assert_near(level->ball.diameter_m, 5, 0);
    assert_near(level->rules.goal_diameter_m, 20, 0);
    assert_near(level->kinds.items[0].volume_m3, 8000, 1e-6);
    assert_near(level->kinds.items[1].volume_m3, 3000, 1e-6);
    assert_vector(level->scenery.items[0].pose.position, 0, -5, 0, 1e-5);
    assert_vector(level->props.items[1].pose.position, 40, 10, 40, 1e-5);
    const Scatter *scatter = level->scatters.items;
    assert_vector(v3(scatter->min.x, scatter->y, scatter->min.y), -10, 20, -20, 0);
    assert_true(scatter->max.x == 40 && scatter->max.y == 30);
    assert_int_equal(level_prop_count(level), 7);
    level_destroy(level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_kind_stands_on_its_lowest_point),
        cmocka_unit_test(lays_out_every_pattern),
        cmocka_unit_test(turns_copies_with_their_pattern),
        cmocka_unit_test(places_groups_within_groups_in_file_order),
        cmocka_unit_test(each_kind_takes_its_tints_in_turn),
        cmocka_unit_test(scale_multiplies_every_length),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
