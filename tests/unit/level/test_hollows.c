// A model that a ball can get under or into collides as several hulls.
#include "glb.h"
#include "quoted.h"
#include "rounds.h"
#include "scratch.h"
#include "testing.h"

static void add_box(Glb *glb, vec3s size, vec3s at) {
    glb_node(glb, GLB_NONE, "'mesh': %d, 'translation': [%g, %g, %g]", glb_box(glb, size, GLB_NONE),
             at.x, at.y, at.z);
}

// 6 by 4 m, with 3 m under its top.
static void write_table(void) {
    Glb glb = {0};
    add_box(&glb, v3(6, 0.3f, 4), v3(0, 3.15f, 0));
    for (int leg = 0; leg < 4; leg++)
        add_box(&glb, v3(0.3f, 3, 0.3f), v3(leg % 2 ? 2.8f : -2.8f, 1.5f, leg < 2 ? 1.8f : -1.8f));
    glb_write(&glb, "model.glb");
}

static Level *level_with_ball(double diameter_m, double heading) {
    Error error;
    Level *level =
        level_parse(scratch_path("level.json").text,
                    quoted_json("{'ball': {'diameter': %g, 'at': [0, 0, 8]}, 'rules': "
                                "{'goal_kinds': ['bead']}, 'scenery': [" QUOTED_FLOOR "],"
                                "'kinds': {'model': {'model': 'model.glb', 'stretch': 1}, 'bead': "
                                "{'parts': [{'sphere': 0.1}]}},"
                                "'props': [{'kind': 'model', 'heading': %g}, {'kind': 'bead'}]}",
                                diameter_m, heading),
                    &error);
    require(level, "%s", error.text);
    return level;
}

static const Kind *model_in(const Level *level) {
    return &level->kinds.items[level->props.items[0].kind];
}

static void the_ball_rolls_under_a_table_and_leaves_it_standing(void **state) {
    (void)state;
    write_table();
    for (int heading = 0; heading <= 90; heading += 90) {
        Round round = round_of(level_with_ball(2.5, heading), 1);
        assert_in_range(model_in(round.level)->convex_count, 5, 9);
        assert_near(model_in(round.level)->volume_m3, 6 * 4 * 3.3, 2);
        assert_true(round_play(&round, SKILL_EXPERT, true, 8));
        assert_false(round.sim->props.items[0].disturbed);
        round_end(&round);
    }
}

static void one_hull_serves_what_is_solid_or_small_beside_the_ball(void **state) {
    (void)state;
    write_table();
    Level *level = level_with_ball(5, 0);
    assert_int_equal(model_in(level)->convex_count, 1);
    level_destroy(level);
    Glb glb = {0};
    glb_node(&glb, GLB_NONE, "'mesh': %d, 'rotation': [0.2, 0.3, 0.1, 0.9]",
             glb_box(&glb, v3(6, 2, 4), GLB_NONE));
    glb_write(&glb, "model.glb");
    level = level_with_ball(0.5, 0);
    assert_int_equal(model_in(level)->convex_count, 1);
    level_destroy(level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_ball_rolls_under_a_table_and_leaves_it_standing),
        cmocka_unit_test(one_hull_serves_what_is_solid_or_small_beside_the_ball),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
