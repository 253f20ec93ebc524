// What lets one level take a ball from a few centimetres to hundreds of metres.
#include "quoted.h"
#include "sim/checkpoint.h"
#include "sim/sim.h"
#include "sim/sticking.h"
#include "testing.h"

static Sim *start(const Level *level) {
    SimSettings settings = sim_settings(level);
    Error error;
    Sim *sim = sim_create(level, &settings, &error);
    require(sim, "%s", error.text);
    return sim;
}

static void the_ratio_eases_between_its_steps_and_never_takes_anything_away(void **state) {
    (void)state;
    Level *level =
        quoted_level("{'ball': {}, 'scenery': [" QUOTED_FLOOR "],"
                     " 'rules': {'stick_ratio': 0.1, 'stick_ratio_from': [[2, 0.02], [8, 0.3]]}}");
    static const double RATIOS[][2] = {{0.9, 0.1}, {2, 0.02}, {4, 0.02}, {8, 0.3}, {500, 0.3}};
    for (int i = 0; i < COUNT_OF(RATIOS); i++) {
        double ball_m3 = sphere_volume(RATIOS[i][0]);
        assert_near(sticking_limit_m3(level->rules, ball_m3) / ball_m3, RATIOS[i][1], 1e-9);
    }
    double last_m3 = 0;
    for (int step = 0; step < 400; step++) {
        double diameter_m = 0.5 * pow(1.01, step),
               limit_m3 = sticking_limit_m3(level->rules, sphere_volume(diameter_m));
        assert_true(limit_m3 > last_m3);
        assert_near(sticking_diameter_for(level->rules, limit_m3), diameter_m, 1e-9);
        last_m3 = limit_m3;
    }
    level_destroy(level);
}

// In diameters: how far it rolls in 3 s, and then once it is let go.
static vec2s roll_and_stop(double first_m, double grown_m) {
    Level *level = quoted_level("{'ball': {'diameter': %g}, 'rules': {'goal_diameter': 9000},"
                                " 'scenery': [{'box': [40000, 100, 40000], 'at': [0, -50, 0]}]}",
                                first_m);
    Sim *sim = start(level);
    checkpoint_restore(
        sim, &(Checkpoint){.pose = pose_at(v3(0, (float)grown_m / 2, 0)), .diameter_m = grown_m});
    vec2s rolled;
    for (int part = 0; part < 2; part++) {
        float from_m = sim->balls[0].pose.position.z;
        for (int tick = 0; tick < 3 * SIM_TICK_HZ; tick++) {
            sim_step(sim, &(TickInput){.inputs[0].forward = part ? 0 : 127});
            assert_near(sim->balls[0].pose.position.y / grown_m, 0.5, 0.005);
        }
        rolled.raw[part] = (from_m - sim->balls[0].pose.position.z) / (float)grown_m;
    }
    assert_near(glms_vec3_norm(sim->balls[0].velocity) / grown_m, 0, 1e-3);
    sim_destroy(sim);
    level_destroy(level);
    return rolled;
}

static void a_ball_that_grew_from_5_cm_handles_like_one_that_began_big(void **state) {
    (void)state;
    for (int power = 0; power < 3; power++) {
        double diameter_m = 5 * pow(10, power);
        vec2s grown = roll_and_stop(0.05, diameter_m), born = roll_and_stop(diameter_m, diameter_m);
        assert_true(born.x > 1);
        assert_near(grown.x, born.x, 0.01 * born.x);
        assert_near(grown.y, born.y, 0.02);
    }
}

static void the_world_has_25_kinds_for_each_doubling_and_250000_props(void **state) {
    (void)state;
    Error error;
    Level *level = level_load("world", &error);
    require(level, "%s", error.text);
    assert_true(level_prop_count(level) >= 250000);
    enum { WHOLE_DOUBLINGS = 13 };
    int counts[WHOLE_DOUBLINGS] = {0};
    for (int i = 0; i < level->kinds.count; i++) {
        const Kind *kind = &level->kinds.items[i];
        bool is_new = kind->id != NULL;
        for (int earlier = 0; earlier < i && is_new; earlier++)
            is_new = !level->kinds.items[earlier].id ||
                     strcmp(level->kinds.items[earlier].id, kind->id) != 0;
        int doubling =
            ilogb(sticking_diameter_for(level->rules, kind->volume_m3) / level->ball.diameter_m);
        if (is_new && doubling >= 0 && doubling < WHOLE_DOUBLINGS)
            counts[doubling]++;
    }
    for (int doubling = 0; doubling < WHOLE_DOUBLINGS; doubling++)
        require(counts[doubling] >= 25, "doubling %d has %d kinds", doubling, counts[doubling]);
    level_destroy(level);
}

static float mean_gap_m(const char *figure) {
    Level *level =
        quoted_level("{'ball': {}, 'scenery': [" QUOTED_FLOOR "],"
                     " 'scatter': [{'kind': 'apple', 'count': 60, %s 'area': [[-9, -9], [9, 9]]}]}",
                     figure);
    Sim *sim = start(level);
    assert_int_equal(sim->props.count, 60);
    float sum_m = 0;
    LIST_EACH (prop, sim->props) {
        float nearest_m = INFINITY;
        LIST_EACH (other, sim->props) {
            if (other != prop)
                nearest_m =
                    fminf(nearest_m, glms_vec3_distance(prop->pose.position, other->pose.position));
        }
        sum_m += nearest_m;
    }
    sim_destroy(sim);
    level_destroy(level);
    return sum_m / 60;
}

static void scatter_in_figures_keeps_together_and_leaves_ground_clear(void **state) {
    (void)state;
    assert_true(mean_gap_m("") > 0.8f);
    assert_true(mean_gap_m("'in': 'trails',") < 0.4f);
    assert_true(mean_gap_m("'in': ['rings', 'patches'],") < 0.4f);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_ratio_eases_between_its_steps_and_never_takes_anything_away),
        cmocka_unit_test(a_ball_that_grew_from_5_cm_handles_like_one_that_began_big),
        cmocka_unit_test(the_world_has_25_kinds_for_each_doubling_and_250000_props),
        cmocka_unit_test(scatter_in_figures_keeps_together_and_leaves_ground_clear)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
