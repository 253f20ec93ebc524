// Each fault in a level gets one line with its place, and each limit holds before the work is done.
#include "platform/paths.h"
#include "quoted.h"
#include "testing.h"

#define LEAST "'ball': {}, 'scenery': [" QUOTED_FLOOR "]"
#define CUBE "'cube': {'parts': [{'box': [1, 1, 1]}]}"

static void refuses_a_bad_outline_of_the_file(void **state) {
    (void)state;
    const char *cases[][2] = {
        {"[]", "level.json: a level is an object"},
        {"null", "level.json: a level is an object"},
        {"{}", "level.json: \"ball\" is missing: add"},
        {"{'ball': 3}", "ball: should be an object"},
        {"{'ball': {}}", "there is nothing to stand on"},
        {"{'ball': {}, 'scenery': [{'sphere': 1, 'solid': false}]}", "nothing to stand on"},
        {"{'ball': {}, 'scenery': {}}", "scenery: should be a list"},
        {"{'ball': {}, 'scenery': [null]}", "scenery[0]: should be an object"},
        {"{'ball': {'diameter': 0}}", "ball.diameter: 0 is out of range: use 0.005 to 1000"},
        {"{'ball': {'at': [1, 2]}}", "ball.at: should be a list of 3 numbers, not [1,2]"},
        {"{'format': 2, 'ball': 'new'}", "format: format 2 is newer than this program reads (1)"},
        {"{'scale': 0.01, " LEAST "}", "scale: makes the ball 0.0025 m across"},
        {"{'scale': 100, 'ball': {'at': [0, 1e5, 0]}}",
         "scale: reaches over the limit of 1,000 km"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++)
        assert_contains(quoted_refusal("%s", cases[i][0]), cases[i][1]);
}

static void refuses_bad_rules_kinds_and_placements(void **state) {
    (void)state;
    const char *cases[][2] = {
        {"'sky': 'bleu'", "sky: no colour \"bleu\" (did you mean \"blue\"?)"},
        {"'rules': {'stick_ratio': 0}", "rules.stick_ratio: 0 is out of range"},
        {"'rules': {'growth': -1}", "rules.growth: -1 is out of range"},
        {"'rules': {'goal_kinds': ['apple']}", "goal_kinds[0]: no prop is a \"apple\""},
        {"'rules': {'goal_kinds': ['aple']}", "goal_kinds[0]: no kind \"aple\" (did you mean"},
        {"'rules': {'goal_kinds': ['apple']}, 'scatter': [{'kind': 'apple', 'count': 0, 'area': "
         "[[0, 0], [1, 1]]}]",
         "no prop is a"},
        {"'rules': {'goal_kinds': ['apple'], 'goal_diameter': 1}, 'props': [{'kind': 'apple'}]",
         "rules: has both goal_diameter and goal_kinds"},
        {"'kinds': {'a': {}}", "kinds.a: \"parts\" is missing"},
        {"'kinds': {'a': null}", "kinds.a: \"parts\" is missing"},
        {"'kinds': {'a': {'parts': []}}", "kinds.a.parts: the list is empty"},
        {"'kinds': {'a': {'model': 'a.glb', 'parts': []}}", "kinds.a: has both \"model\" and"},
        {"'kinds': {'a': {'parts': [{'sphere': 1}], 'volume': 0}}", "kinds.a.volume: 0 is out"},
        {"'props': [{'kind': 'bannana'}]",
         "props[0].kind: no kind \"bannana\" (did you mean \"banana\"?)"},
        {"'props': [{'kind': ['apple', 'qqqqqq']}]", "kind[1]: no kind \"qqqqqq\": define it"},
        {"'props': [{'kind': []}]", "props[0].kind: the list is empty"},
        {"'props': [{'at': [0, 0, 0]}]", "props[0]: \"kind\" is missing"},
        {"'props': [{'sphere': 1}]", "props[0]: a prop cannot be a bare part"},
        {"'props': [{'kind': 'apple', 'fixed': 1}]", "props[0].fixed: should be true or false"},
        {"'props': [{'group': 'g'}]", "props[0].group: no group \"g\""},
        {"'props': [{'group': 'g'}], 'groups': {'g': [{'sphere': 1}]}", "holds a bare part"},
        {"'groups': {'g': [{'group': 'h'}], 'h': [{'group': 'g'}]}",
         "groups.h[0].group: group \"g\" contains itself"},
        {"'groups': {'g': [{'kind': 'qqqqqq'}]}", "groups.g[0].kind: no kind"},
        {"'scatter': [{'kind': 'apple', 'count': 1}]", "scatter[0]: \"area\" is missing"},
        {"'scatter': [{'kind': 'apple', 'count': 1, 'area': [0, 0, 1, 1]}]", "area: should be two"},
        {"'scatter': [{'kind': 'apple', 'count': 1.5, 'area': [[0, 0], [1, 1]]}]",
         "count: should be a whole number"},
        {"'scatter': [{'kind': 'qqqqqq', 'count': 1, 'area': [[0, 0], [1, 1]]}]",
         "scatter[0].kind: no kind"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++)
        assert_contains(quoted_refusal("{" LEAST ", %s}", cases[i][0]), cases[i][1]);
}

static void refuses_bad_parts_and_patterns(void **state) {
    (void)state;
    const char *cases[][2] = {
        {"'at': [0, 0, 0]", "scenery[0]: has no shape"},
        {"'box': [1, 1, 1], 'sphere': 1", "has both \"box\" and \"sphere\""},
        {"'box': [1, -2, 1]", "box[1]: -2 is out of range: use 0.0001 to 100000"},
        {"'box': 1", "box: should be a list of 3 numbers"},
        {"'box': [1, 1, 1], 'bevel': 0.6", "bevel: 0.6 is out of range"},
        {"'sphere': 0", "sphere: 0 is out of range"},
        {"'sphere': 1, 'sides': 65", "sides: 65 is out of range: use 3 to 64"},
        {"'sphere': 1, 'scale': -1", "scale: -1 is out of range"},
        {"'sphere': 1, 'mirror': 'w'", "mirror: \"w\" is not known: use one of: x y"},
        {"'sphere': 1, 'color': '#12345'", "color: no colour \"#12345\": write"},
        {"'sphere': 1, 'color': []", "color: the list is empty"},
        {"'cylinder': {'diameter': 1}", "cylinder: \"height\" is missing"},
        {"'cone': [1, 2]", "cone: should be an object"},
        {"'lathe': [[1, 0]]", "lathe: has 1 points: give 2 to 128"},
        {"'lathe': [[1, 0], [-1, 1]]", "lathe[1]: a radius cannot be negative"},
        {"'lathe': [[0, 0], [0, 1]]", "lathe: the outline encloses nothing"},
        {"'lathe': [[1, 0], [0, 1], [1, 2]]", "lathe: the outline crosses or touches itself"},
        {"'tube': {'path': [[0, 0, 0], [0, 0, 0]], 'diameter': 1}", "path[1]: repeats the point"},
        {"'tube': {'path': [[0, 0, 0], [0, 1, 0]], 'diameter': [1]}", "diameter: give one"},
        {"'extrude': {'depth': 1, 'outline': [[0, 0], [1, 1], [2, 2]]}", "encloses nothing"},
        {"'extrude': {'depth': 1, 'outline': [[0, 0], [1, 1], [1, 0], [0, 1]]}", "crosses or"},
        // A figure of eight that crosses at a corner, and a frame with a slit of no width.
        {"'extrude': {'depth': 1, 'outline': [[0, 0], [1, 1], [2, 3], [2, -1], [1, 1], [0, 4]]}",
         "crosses or"},
        {"'extrude': {'depth': 1, 'outline': [[0, 0], [9, 0], [0, 9], [0, 0], [1, 1], [1, 3], [3, "
         "1], [1, 1]]}",
         "touches itself"},
        {"'sphere': 1, 'row': {'count': 0, 'step': [1, 0, 0]}", "row.count: 0 is out of range"},
        {"'sphere': 1, 'row': {'count': 2}", "row: \"step\" is missing"},
        {"'sphere': 1, 'ring': {'count': 2, 'radius': 1}, 'grid': {}",
         "has both \"ring\" and \"grid\""},
        {"'sphere': 1, 'grid': {'count': [2, 2], 'step': [1, 1, 1]}",
         "grid.count: should be a list of 3"},
        {"'sphere': 1, 'grid': {'count': [2, 2.5, 1], 'step': [1, 1, 1]}",
         "count[1]: should be a whole"},
        {"'sphere': 1, 'curve': {'count': 2, 'through': [[0, 0, 0]]}", "through: has 1 points"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++)
        assert_contains(quoted_refusal("{'ball': {}, 'scenery': [{%s}]}", cases[i][0]),
                        cases[i][1]);
}

// [[0, 0, 0], [1, 1, 0], [2, 0, 0], ...]
static Path zigzag(int count) {
    Path points = paths_format("[0,0,0]");
    for (int i = 1; i < count; i++)
        points = paths_format("%s,[%d,%d,0]", points.text, i, i % 2);
    return paths_format("[%s]", points.text);
}

static void limits_the_points_that_are_listed(void **state) {
    (void)state;
    level_destroy(quoted_kind(
        paths_format("{'tube': {'path': %s, 'diameter': 1, 'smooth': true}}", zigzag(128).text)
            .text));
    level_destroy(quoted_kind(
        paths_format("{'sphere': 1, 'curve': {'count': 2, 'through': %s}}", zigzag(256).text)
            .text));
    assert_contains(
        quoted_refusal("{'ball': {}, 'scenery': [{'tube': {'path': %s, 'diameter': 1}}]}",
                       zigzag(129).text),
        "has 129 points: give 2 to 128");
    assert_contains(
        quoted_refusal(
            "{'ball': {}, 'scenery': [{'sphere': 1, 'curve': {'count': 2, 'through': %s}}]}",
            zigzag(257).text),
        "has 257 points: give 2 to 256");
}

static void limits_what_a_few_lines_can_multiply_into(void **state) {
    (void)state;
    const char *cases[][2] = {
        {"'props': [{'kind': 'cube', 'grid': {'count': [1e6, 1e6, 1e6], 'step': [1, 1, 1]}}]",
         "props[0].grid: goes over the limit of 1,000,000 props"},
        {"'props': [{'kind': 'cube', 'pyramid': {'layers': 1414, 'step': [1, 1, 0]}}]",
         "1,000,000 props"},
        {"'props': [{'kind': 'cube', 'pyramid': {'layers': 144, 'step': [1, 1, 1]}}]",
         "1,000,000 props"},
        {"'props': [{'kind': 'cube'}, {'kind': 'cube', 'ring': {'count': 1e6, 'radius': 1}}]",
         "props[1].ring: goes over"},
        {"'props': [{'kind': 'cube'}], 'scatter': [{'kind': 'cube', 'count': 1e6, 'area': [[0, 0], "
         "[1, 1]]}]",
         "scatter[0].count: goes over the limit of 1,000,000 props"},
        {"'groups': {'g': [{'kind': 'cube', 'ring': {'count': 1001, 'radius': 1}}]}, 'props': "
         "[{'group': 'g', 'ring': {'count': 1000, 'radius': 1}}]",
         "props[0].ring: goes over"},
        {"'groups': {'g': [{'kind': 'cube', 'ring': {'count': 1000, 'radius': 1}}], 'unused': "
         "[{'group': 'g', 'ring': {'count': 1000, 'radius': 1}}]}",
         "groups.unused[0].ring: goes over"},
        {"'groups': {'g': [{'box': [1, 1, 1], 'ring': {'count': 1251, 'radius': 1}, 'mirror': "
         "'xyz'}]}",
         "10,000 parts a kind"},
        {"'groups': {'g': [{'sphere': [1, 2, 1], 'sides': 64, 'ring': {'count': 1000, 'radius': "
         "1}}]}",
         "groups.g[0]: goes over the limit of 1,000,000 points"},
        {"'groups': {'g': [{'sphere': 1e5, 'scale': 1000}]}",
         "groups.g[0]: reaches over the limit of 1,000 km"},
        {"'props': [{'kind': 'cube', 'row': {'count': 99, 'step': [0, 0, -1e5]}}]",
         "props[0]: reaches over"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++)
        assert_contains(quoted_refusal("{" LEAST ", 'kinds': {" CUBE "}, %s}", cases[i][0]),
                        cases[i][1]);
}

static void limits_hull_points_and_the_measuring_of_them(void **state) {
    (void)state;
    assert_contains(
        quoted_refusal(
            "{'ball': {}, 'scenery': [{'tube': {'path': %s, 'diameter': 1, 'smooth': true},"
            " 'sides': 64, 'ring': {'count': 10000, 'radius': 1}}]}",
            zigzag(128).text),
        "scenery[0]: goes over the limit of 1,000,000 points");
    assert_contains(
        quoted_refusal(
            "{" LEAST
            ", 'kinds': {'a': {'parts': [{'tube': {'path': %s, 'diameter': 1}, 'sides': 64}]}},"
            " 'props': [{'kind': 'a', 'ring': {'count': 20000, 'radius': 1, 'axis': 'x'}}]}",
            zigzag(128).text),
        "props[0]: goes over the limit of 200,000,000 points in tipped copies");
}

static void limits_the_parts_of_a_level(void **state) {
    (void)state;
    Path scenery = paths_format(QUOTED_FLOOR);
    for (int i = 0; i < 10; i++)
        scenery = paths_format("%s, {'box': [1, 1, 1], 'ring': {'count': 10000, 'radius': 1}}",
                               scenery.text);
    assert_contains(
        quoted_refusal("{'ball': {}, 'scenery': [%s]}", scenery.text),
        "scenery[10].ring: goes over the limit of 10,000 parts a kind or 100,000 a level");
}

static void limits_the_depth_of_groups(void **state) {
    (void)state;
    Path groups = paths_format("'g0': [{'kind': 'apple'}]");
    for (int i = 1; i <= 32; i++)
        groups = paths_format("%s, 'g%d': [{'group': 'g%d'}]", groups.text, i, i - 1);
    assert_contains(
        quoted_refusal("{" LEAST ", 'groups': {%s}, 'props': [{'group': 'g32'}]}", groups.text),
        "over the limit of 32 deep");
}

static void says_which_levels_there_are(void **state) {
    (void)state;
    Error error;
    assert_null(level_load("rooom", &error));
    assert_contains(error.text, "no level \"rooom\": give a file's path, or a shipped level (");
    assert_contains(error.text, "room");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(refuses_a_bad_outline_of_the_file),
        cmocka_unit_test(refuses_bad_rules_kinds_and_placements),
        cmocka_unit_test(refuses_bad_parts_and_patterns),
        cmocka_unit_test(limits_the_points_that_are_listed),
        cmocka_unit_test(limits_what_a_few_lines_can_multiply_into),
        cmocka_unit_test(limits_hull_points_and_the_measuring_of_them),
        cmocka_unit_test(limits_the_parts_of_a_level),
        cmocka_unit_test(limits_the_depth_of_groups),
        cmocka_unit_test(says_which_levels_there_are),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
