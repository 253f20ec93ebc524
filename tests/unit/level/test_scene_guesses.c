// Scenes with no custom properties, or too few: what is guessed, and that it can be won.
#include "level/blender/scene.h"
#include "staging.h"

static void add_toys(int count, float side, vec3s first, vec3s step) {
    for (int i = 0; i < count; i++) {
        float size = side * (1 + (float)i / count);
        staging_box(paths_format("Toy.%03d", i).text, v3(size, size, size),
                    v3_along(v3_along(first, step, i), V3_UP, size / 2), "");
    }
}

// Those props that stick, smallest first, are more than enough for the goal.
static void check_the_ladder(const Level *level) {
    double volume_m3 = sphere_volume(level->ball.diameter_m);
    LIST_EACH (prop, level->props) {
        double prop_m3 = level->kinds.items[prop->kind].volume_m3;
        if (prop_m3 <= level->rules.stick_ratio * volume_m3)
            volume_m3 += level->rules.growth * prop_m3;
    }
    assert_true(level->rules.goal_diameter_m > level->ball.diameter_m);
    assert_true(level->rules.goal_diameter_m < sphere_diameter(volume_m3));
}

static Color color_of(const Level *level, Placement placement) {
    return level->kinds.items[placement.kind].figurine->vertices[0].color;
}

static void the_default_cube_gets_a_floor_and_is_the_prize(void **state) {
    (void)state;
    staging_box("Cube", v3(2, 2, 2), V3_ZERO, "");
    glb_node(&staging, GLB_NONE, "'name': 'Light', 'translation': [4, 6, -1]");
    Path path = glb_write(&staging, "cube.glb");
    const Level *level = staging_load(path);
    assert_int_equal(level->props.count, 1);
    assert_near(staging_bounds(level, level->scenery.items[0]).max.y, -1, 1e-4);
    assert_near(level->ball.at.y, -1, 1e-4);
    assert_true(level->ball.at.z > 1 + level->ball.diameter_m);
    assert_near(level->ball.heading_rad, 0, 0.1);
    check_the_ladder(level);
    const char *notes[] = {"tick Include > Custom Properties", "guessed as props: \"Cube\"",
                           "added a floor", "guessed the start",
                           "guessed diameter 5.6, stick_ratio 0.1, growth 8, goal_diameter 6.2"};
    for (int i = 0; i < COUNT_OF(notes); i++)
        assert_contains(staging_log(), notes[i]);
    assert_int_equal(scene_sort_of(path.text), SCENE_OF_ONE_THING);
}

static void starts_on_a_rooms_floor_and_not_in_its_furniture(void **state) {
    (void)state;
    staging_box("Cube", v3(6, 0.2f, 6), v3(10, 2.9f, 0), "");
    staging_box("Cube.001", v3(6, 0.2f, 6), v3(10, 5.6f, 0), "");
    staging_box("Cube.002", v3(5, 1, 2.4f), v3(10, 3.4f, 1.5f), ""); // where the start would be
    staging_box("LowWall", v3(0.2f, 0.2f, 0.2f), v3(8, 3.1f, -2), "");
    staging_box("Poster", v3(0.3f, 0.3f, 0), v3(10, 4, -2.9f), "");
    staging_box("Walnut", v3(0.03f, 0.03f, 0.03f), v3(12, 3.015f, -2), "");
    add_toys(12, 0.05f, v3(8.5f, 3, -0.3f), v3(0.25f, 0, 0));
    Path path = glb_write(&staging, "room.glb");
    const Level *level = staging_load(path);
    assert_int_equal(level->scenery.count, 5);
    assert_int_equal(level->props.count, 13);
    assert_near(level->ball.at.y, 3, 1e-4);
    Bounds sofa = bounds_grown(staging_bounds(level, level->scenery.items[2]), 0.1f);
    assert_true(level->ball.at.z < sofa.min.z || fabsf(level->ball.at.x - 10) > 2.6f);
    check_the_ladder(level);
    assert_int_equal(scene_sort_of(path.text), SCENE_OF_A_PLACE);
    assert_true(color_of(level, level->props.items[0]).b < 100);
    assert_true(color_of(level, level->scenery.items[0]).b > 150);
}

static void one_colour_in_a_scene_leaves_the_rest_unpainted(void **state) {
    (void)state;
    int red = glb_material(&staging, "'pbrMetallicRoughness': {'baseColorFactor': [1, 0, 0, 1]}");
    glb_node(&staging, GLB_NONE, "'mesh': %d", glb_box(&staging, v3(9, 0.1f, 9), red));
    add_toys(1, 0.2f, V3_ZERO, V3_ZERO);
    const Level *level = staging_level();
    assert_int_equal(color_of(level, level->props.items[0]).b, 170);
}

static void keeps_what_is_given_and_fits_the_rest_to_it(void **state) {
    (void)state;
    staging_box("Plane", v3(20, 0, 20), V3_ZERO, "");
    add_toys(10, 0.2f, v3(-3, 0, 0), v3(0.6f, 0, 0));
    glb_node(&staging, GLB_NONE, "'name': 'Start', 'translation': [0, 0, 5]");
    glb_node(&staging, GLB_NONE, "'extras': {'stick_ratio': 0.01}");
    Path path = glb_write(&staging, "some.glb");
    const Level *level = staging_load(path);
    assert_vector(level->ball.at, 0, 0, 5, 0);
    assert_near(level->rules.stick_ratio, 0.01, 0);
    assert_near(level->ball.diameter_m, 1.5, 1e-9); // the third toy, 0.24 m, needs 1.38 m
    check_the_ladder(level);
    assert_null(strstr(staging_log(), "Custom Properties"));
    assert_null(strstr(staging_log(), "stick_ratio"));
    assert_int_equal(scene_sort_of(path.text), SCENE_MARKED);
}

static void a_bare_floor_plays_and_says_what_it_lacks(void **state) {
    (void)state;
    staging_box("Plane", v3(2, 0, 2), V3_ZERO, "");
    const Level *level = staging_level();
    assert_int_equal(level->scenery.count, 1);
    assert_true(glms_vec3_max(glms_vec3_abs(level->ball.at)) < 1 - level->ball.diameter_m / 2);
    assert_contains(staging_log(), "there is nothing to pick up");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_default_cube_gets_a_floor_and_is_the_prize),
        cmocka_unit_test(starts_on_a_rooms_floor_and_not_in_its_furniture),
        cmocka_unit_test(one_colour_in_a_scene_leaves_the_rest_unpainted),
        cmocka_unit_test(keeps_what_is_given_and_fits_the_rest_to_it),
        cmocka_unit_test(a_bare_floor_plays_and_says_what_it_lacks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
