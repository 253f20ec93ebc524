// What a level can do to single things of its base, and to its base's terrain.
#include "overhear.h"
#include "quoted.h"
#include "scratch.h"
#include "testing.h"

static const char BASE[] =
    "{'ball': {}, 'terrain': {'size': [32, 32], 'hills': [{'at': [-8, -8], 'radius': 2, 'height': "
    "2}]},"
    " 'kinds': {'die': {'tints': ['red', 'blue', 'green'], 'parts': [{'box': [0.2, 0.2, 0.2], "
    "'color': 'tint'}]}},"
    " 'paths': {'line': {'through': [[0, 0, 9], [6, 0, 9]], 'loop': false}},"
    " 'scenery': [{'box': [1, 1, 1], 'at': [5, 0.5, 5], 'bounce': 0.5}],"
    " 'props': [{'kind': 'die', 'at': [1, 0, 0], 'row': {'count': 3, 'step': [1, 0, 0]}},"
    "           {'kind': 'die', 'at': [3, 0, 7], 'follow': 'line'}],"
    " 'scatter': [{'kind': 'die', 'count': 9, 'area': [[8, -6], [12, -4]]}]}";

static Level *based(const char *members) {
    Path base = scratch_write_text("base.json", quoted_json("%s", BASE));
    return quoted_level("{'base': '%s', %s}", base.text, members);
}

static float ground_y(const Level *level, float x, float z) {
    return level_depth_under_terrain(level, v3(x, -10, z)) - 10;
}

static void things_are_named_by_where_the_base_put_them(void **state) {
    (void)state;
    Level *plain = based("'name': ''");
    Level *level = based(
        "'changes': [{'kind': 'die', 'at': [1, 0.1, 0], 'by': [1, 0, 0], 'turn': 90, 'scale': 2},"
        " {'kind': 'DIE', 'at': [2, 0.1, 0], 'remove': true},"
        " {'kind': 'die', 'at': [2, 0.1, 0], 'copy': true, 'by': [0, 0, 4], 'color': '#102030'},"
        " {'kind': 'die', 'at': [3, 0.1, 9], 'remove': true}]");
    assert_int_equal(level->props.count, 3);
    const Placement *props = level->props.items;
    assert_vector(props[0].pose.position, 2, 0.2, 0, 1e-4);
    assert_vector(glms_quat_rotatev(props[0].pose.rotation, v3(0, 0, -1)), -1, 0, 0, 1e-4);
    assert_near(level->kinds.items[props[0].kind].volume_m3, 0.064, 1e-5);
    assert_memory_equal(&props[1].tint, &plain->props.items[2].tint, sizeof(Color));
    assert_vector(props[2].pose.position, 2, 0.1, 4, 1e-4);
    assert_int_equal(props[2].tint.b, 0x30);
    level_destroy(plain);
    level_destroy(level);
}

static void a_bare_part_and_a_scatter_can_be_changed_too(void **state) {
    (void)state;
    Level *level =
        based("'changes': [{'at': [5, 0.5, 5], 'by': [0, 0, -2], 'scale': 2, 'color': '#102030'},"
              " {'scatter': 'die', 'at': [10, 0, -5], 'by': [0, 0, 8], 'turn': 90}],"
              " 'props': [{'kind': 'die', 'at': [5, 2, 3], 'on_ground': true}, {'kind': 'die', "
              "'at': [5, 2, 5], 'on_ground': true}]");
    const Placement *block = &level->scenery.items[level->scenery.count - 1];
    assert_vector(block->pose.position, 5, 1, 3, 1e-4);
    assert_int_equal(level->kinds.items[block->kind].parts[0].color.b, 0x30);
    assert_near(level->kinds.items[block->kind].surface.bounce, 0.5, 0);
    assert_near(level->props.items[4].pose.position.y, 2.1, 0.002);
    assert_near(level->props.items[5].pose.position.y, 0.1, 0.002);
    assert_vector(pose_apply(level_scatter_frame(level->scatters.items), v3(12, 0, -5)), 10, 0, 1,
                  1e-4);
    level_destroy(level);
}

static void a_change_whose_thing_has_gone_is_only_a_warning(void **state) {
    (void)state;
    overhear_start();
    Level *level = based("'changes': [{'kind': 'die', 'at': [1.5, 0.1, 0], 'remove': true}]");
    assert_contains(overhear_stop(), "changes[0]: the base has no die there");
    assert_int_equal(level->props.count, 4);
    level_destroy(level);
}

static void an_area_that_is_cleared_spares_what_was_moved_into_it(void **state) {
    (void)state;
    Level *level = based("'remove': [{'circle': {'at': [3, 0], 'radius': 1.5}}], 'changes': "
                         "[{'kind': 'die', 'at': [1, 0.1, 0], 'by': [2, 0, 1]}]");
    assert_int_equal(level->props.count, 2);
    assert_vector(level->props.items[0].pose.position, 3, 0.1, 1, 1e-4);
    level_destroy(level);
}

static void added_hills_keep_the_bases_and_lift_what_stood_there(void **state) {
    (void)state;
    Level *level = based("'terrain': {'hills': [{'at': [2, 0], 'radius': 6, 'height': 1}]}");
    assert_near(ground_y(level, -8, -8), 2, 1e-4);
    for (int i = 0; i < 3; i++)
        assert_near(level->props.items[i].pose.position.y, 0.1 + ground_y(level, 1 + (float)i, 0),
                    1e-3);
    assert_near(ground_y(level, 2, 0), 1, 1e-4);
    level_destroy(level);
    assert_contains(quoted_refusal("{'base': 'garden', 'terrain': {'color': 'red'}}"),
                    "terrain.color: a terrain with no \"size\" only adds hills");
}

static void smoothing_lowers_a_peak_and_leaves_the_plain(void **state) {
    (void)state;
    Level *level = based("'terrain': {'hills': [{'at': [-8, -8], 'radius': 4, 'smooth': true}, "
                         "{'at': [8, 8], 'radius': 4, 'smooth': true}]}");
    assert_near(ground_y(level, -8, -8), 0.8, 0.4);
    assert_true(ground_y(level, -5.9f, -8) > 0.05);
    assert_near(ground_y(level, 8, 8), 0, 1e-5);
    level_destroy(level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(things_are_named_by_where_the_base_put_them),
        cmocka_unit_test(a_bare_part_and_a_scatter_can_be_changed_too),
        cmocka_unit_test(a_change_whose_thing_has_gone_is_only_a_warning),
        cmocka_unit_test(an_area_that_is_cleared_spares_what_was_moved_into_it),
        cmocka_unit_test(added_hills_keep_the_bases_and_lift_what_stood_there),
        cmocka_unit_test(smoothing_lowers_a_peak_and_leaves_the_plain),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
