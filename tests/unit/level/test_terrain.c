// Terrain, and what is dropped onto it.
#include "level/terrain.h"
#include "png_bytes.h"
#include "quoted.h"
#include "scratch.h"
#include "testing.h"

#define HILL "'terrain': {'size': [40, 40], 'hills': [{'at': [5, -10], 'radius': 8, 'height': 2}]}"
#define CUBE "'kinds': {'cube': {'parts': [{'box': [0.2, 0.2, 0.2]}]}}"

static float height_at(const Level *level, float x, float z) {
    float low_y = -100, high_y = 100;
    for (int halving = 0; halving < 24; halving++) {
        float y = (low_y + high_y) / 2;
        *(level_depth_under_terrain(level, v3(x, y, z)) > 0 ? &low_y : &high_y) = y;
    }
    return low_y;
}

static void hills_add_up_and_a_negative_one_digs(void **state) {
    (void)state;
    Level *level = quoted_level(
        "{'ball': {}, 'scale': 2, 'terrain': {'size': [40, 20], 'at': [10, 1, 0], 'hills': ["
        "{'at': [5, 0], 'radius': 5, 'height': 2}, {'at': [5, 0], 'radius': 4, 'height': 1},"
        "{'at': [-10, 5], 'radius': 4, 'height': -3}]}}");
    assert_near(height_at(level, 30, 0), 2 * (1 + 3), 0.03);
    assert_near(height_at(level, 0, 10), 2 * (1 - 3), 0.03);
    assert_near(height_at(level, 55, -15), 2, 1e-4);
    assert_vector(bounds_size(level->terrains.items[0].terrain->bounds), 80, 12, 40, 0.05);
    level_destroy(level);
}

static Level *level_from_picture(uint8_t corner) {
    uint8_t pixels[2 * 2 * 4] = {0, 0, 0, 255, corner, corner, corner, 255,
                                 0, 0, 0, 255, 0,      0,      0,      255};
    png_write("heights.png", 2, 2, pixels);
    Error error;
    Level *level = level_parse(
        scratch_path("level.json").text,
        quoted_json(
            "{'ball': {}, 'terrain': {'size': [10, 10], 'image': 'heights.png', 'height': 6}}"),
        &error);
    require(level, "%s", error.text);
    return level;
}

static void a_picture_has_its_top_at_the_least_z_and_is_part_of_the_fingerprint(void **state) {
    (void)state;
    Level *white = level_from_picture(255), *grey = level_from_picture(51);
    assert_near(height_at(white, 4.999f, -4.999f), 6, 0.01);
    assert_near(height_at(white, 0, -4.999f), 3, 0.01);
    assert_near(height_at(white, 4.999f, 4.999f), 0, 0.01);
    assert_near(height_at(grey, 4.999f, -4.999f), 1.2, 0.01);
    assert_int_not_equal(white->fingerprint, grey->fingerprint);
    level_destroy(white);
    level_destroy(grey);
}

static void each_copy_drops_to_the_surface_at_its_own_place(void **state) {
    (void)state;
    Level *level =
        quoted_level("{'ball': {'at': [5, 0, -10], 'on_ground': true}, " HILL ", " CUBE ","
                     "'groups': {'pair': [{'kind': 'cube'}, {'kind': 'cube', 'at': [2, 0, 0]}]},"
                     "'scenery': [{'box': [2, 1, 2], 'at': [-9, 0.5, 9]}],"
                     "'props': [{'kind': 'cube', 'at': [-9, 1.2, 9], 'on_ground': true},"
                     "{'kind': 'cube', 'at': [5, 0, -10], 'row': {'count': 9, 'step': [1, 0, 0]}, "
                     "'on_ground': true},"
                     "{'group': 'pair', 'at': [5, 0, -6], 'on_ground': true}]}");
    assert_near(level->ball.at.y, 2, 0.02);
    assert_near(level->props.items[0].pose.position.y, 1.1, 0.003);
    for (int i = 1; i < level->props.count; i++) {
        vec3s at = level->props.items[i].pose.position;
        assert_near(at.y - height_at(level, at.x, at.z), 0.105, 0.012);
    }
    vec3s up = glms_quat_rotatev(level->props.items[5].pose.rotation, V3_UP);
    assert_near(atanf(up.x / up.y),
                atanf(height_at(level, 8.5f, -10) - height_at(level, 9.5f, -10)), 0.03);
    level_destroy(level);
}

static void a_path_hugs_the_ground_between_its_points(void **state) {
    (void)state;
    Level *level =
        quoted_level("{'ball': {}, " HILL ", 'paths': {'over': {'through': [[-5, 0, -10], "
                     "[15, 0, -10]], 'loop': false, 'on_ground': true}}}");
    const Circuit *path = &level->circuits.items[0];
    float highest_y = 0;
    for (int i = 0; i < 50; i++) {
        vec3s at = circuit_point(path, circuit_length_m(path) * (float)i / 50);
        assert_near(at.y, height_at(level, at.x, at.z), 0.02);
        highest_y = fmaxf(highest_y, at.y);
    }
    assert_near(highest_y, 2, 0.05);
    level_destroy(level);
}

static void scale_multiplies_a_props_volume_by_its_cube(void **state) {
    (void)state;
    Level *level =
        quoted_level("{'ball': {}, " HILL ", " CUBE ", 'rules': {'goal_kinds': ['cube']},"
                     "'props': [{'kind': 'cube'}, {'kind': 'cube', 'scale': 3}]}");
    const Placement *big = &level->props.items[1];
    assert_near(level->kinds.items[big->kind].volume_m3, 27 * 0.008, 1e-6);
    assert_near(big->pose.position.y, 0.3, 1e-5);
    assert_int_equal(level->goal_kinds.count, 2);
    level_destroy(level);
}

static void each_fault_is_named_with_its_place(void **state) {
    (void)state;
    const char *cases[][2] = {
        {"'terrain': {}", "terrain: \"size\" is missing"},
        {"'terrain': {'size': [9, 9], 'hills': [{'at': [1, 0, 1], 'radius': 2, 'height': 1}]}",
         "terrain.hills[0].at: a hill is placed by [x, z]"},
        {"'terrain': {'size': [9, 9], 'image': 'none.png', 'height': 1}",
         "terrain.image: no picture \"none.png\""},
        {HILL ", 'props': [{'kind': 'apple', 'at': [90, 0, 0], 'on_ground': true}]", "props[0]: "},
        {HILL ", 'props': [{'kind': 'apple', 'scale': 0}]", "props[0].scale: 0 is out of range"},
        {HILL ", 'props': [{'kind': 'apple', 'hinge': {'axis': [0, 0, 0]}}]",
         "props[0].hinge.axis: "},
        {HILL ", 'props': [{'kind': 'apple', 'platform': true}]", "a platform needs a path"},
        {"'scenery': [{'kind': 'apple', 'hinge': {'axis': [1, 0, 0]}}]", "move it to \"props\""},
        {"'scenery': [{'box': [1, 1, 1], 'bounce': 2}]", "scenery[0].bounce: is a share of"},
        {HILL ", 'scatter': [{'kind': 'apple', 'count': 1, 'polygon': [[0, 0], [2, 2], [2, 0], [0, "
              "2]]}]",
         "scatter[0].polygon: crosses itself"},
        {HILL ", 'scatter': [{'kind': 'apple', 'count': 1, 'area': [[0, 0], [1, 1]], 'circle': "
              "{'radius': 1}}]",
         "more than one of area, circle and polygon"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++)
        assert_contains(quoted_refusal("{'ball': {}, %s}", cases[i][0]), cases[i][1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hills_add_up_and_a_negative_one_digs),
        cmocka_unit_test(a_picture_has_its_top_at_the_least_z_and_is_part_of_the_fingerprint),
        cmocka_unit_test(each_copy_drops_to_the_surface_at_its_own_place),
        cmocka_unit_test(a_path_hugs_the_ground_between_its_points),
        cmocka_unit_test(scale_multiplies_a_props_volume_by_its_cube),
        cmocka_unit_test(each_fault_is_named_with_its_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
