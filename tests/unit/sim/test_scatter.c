// Scattered props, as a player finds them: resting, apart, and where the seed put them.
#include "platform/paths.h"
#include "quoted.h"
#include "sim/sim.h"
#include "testing.h"

static const float BEAD_M = 0.1f, BALL_M = 0.5f;

static Error error;

// A table whose top is at y = 1 stands over the floor from x = 2 to 4, and a pillar is at x = -1.
static Level *level_with(const char *scatter) {
    return quoted_level(
        "{'ball': {'diameter': 0.5}, 'kinds': {'bead': {'parts': [{'sphere': 0.1}]},"
        " 'rod': {'parts': [{'cylinder': {'diameter': 0.1, 'height': 0.4}}]}},"
        " 'scenery': [" QUOTED_FLOOR ", {'box': [2, 0.1, 2], 'at': [3, 0.95, 0]},"
        "             {'cylinder': {'diameter': 0.6, 'height': 6}, 'at': [-1, 3, 0]}],"
        " 'props': [{'kind': 'bead', 'at': [0.5, 0, 0.5]}], 'scatter': [%s]}",
        scatter);
}

static Sim *start(const Level *level, uint64_t seed) {
    SimSettings settings = sim_settings(level);
    settings.seed = seed;
    Sim *sim = sim_create(level, &settings, &error);
    require(sim, "%s", error.text);
    return sim;
}

static void props_rest_in_their_area_and_overlap_nothing(void **state) {
    (void)state;
    Level *level = level_with("{'kind': 'bead', 'count': 120, 'area': [[-1.5, -1], [1, 1]]},"
                              "{'kind': 'bead', 'count': 40, 'area': [[1, 1], [-1.5, -1]]}");
    for (uint64_t seed = 1; seed <= 5; seed++) {
        Sim *sim = start(level, seed);
        assert_int_equal(sim->props.count, 161);
        assert_vector(sim->props.items[0].pose.position, 0.5, 0.05, 0.5, 1e-6);
        LIST_EACH (prop, sim->props) {
            vec3s at = prop->pose.position;
            assert_near(at.y, BEAD_M / 2, 0.001);
            assert_true(at.x >= -1.5f && at.x <= 1 && fabsf(at.z) <= 1);
            assert_true(glms_vec3_distance(at, v3(0, BALL_M / 2, 0)) >= (BALL_M + BEAD_M) / 2);
            assert_true(hypotf(at.x + 1, at.z) >= 0.3f + BEAD_M / 2 - 0.001f);
            for (const Prop *other = sim->props.items; other < prop; other++)
                assert_true(glms_vec3_distance(at, other->pose.position) >= BEAD_M - 0.001f);
        }
        sim_destroy(sim);
    }
    level_destroy(level);
}

static void a_tall_prop_is_not_stood_on_a_flat_one(void **state) {
    (void)state;
    Level *level = quoted_level(
        "{'ball': {'diameter': 0.5, 'at': [0, 0, 4]}, 'kinds': {'card': {'parts': [{'box': [2, "
        "0.005, 2]}]}, 'post': {'parts': [{'box': [0.1, 2, 0.1]}]}}, 'scenery': [" QUOTED_FLOOR
        "], 'props': [{'kind': 'card'}], 'scatter': [{'kind': 'post', 'count': 40, 'area': "
        "[[-2, -2], [2, 2]]}]}");
    Sim *sim = start(level, 1);
    assert_int_equal(sim->props.count, 41);
    for (int post = 1; post < sim->props.count; post++) {
        vec3s at = sim->props.items[post].pose.position;
        assert_true(fmaxf(fabsf(at.x), fabsf(at.z)) > 1);
    }
    sim_destroy(sim);
    level_destroy(level);
}

static void the_seed_decides_where(void **state) {
    (void)state;
    Level *level = level_with("{'kind': 'bead', 'count': 20, 'area': [[-5, 2], [5, 5]]}");
    Sim *sims[] = {start(level, 7), start(level, 7), start(level, 8)};
    for (int i = 1; i <= 20; i++) {
        vec3s first = sims[0]->props.items[i].pose.position;
        assert_vector(sims[1]->props.items[i].pose.position, first.x, first.y, first.z, 0);
        assert_true(glms_vec3_distance(sims[2]->props.items[i].pose.position, first) > 0);
    }
    for (int i = 0; i < COUNT_OF(sims); i++)
        sim_destroy(sims[i]);
    level_destroy(level);
}

static void takes_the_surface_nearest_its_height_and_lies_as_told(void **state) {
    (void)state;
    Level *level = level_with(
        "{'kind': 'rod', 'count': 9, 'area': [[2, -1], [4, 1]]},"
        "{'kind': 'rod', 'count': 9, 'area': [[2, -1], [4, 1]], 'y': 0.8, 'rotate': [90, 0, 0]}");
    Sim *sim = start(level, 1);
    for (int i = 1; i <= 18; i++)
        assert_near(sim->props.items[i].pose.position.y, i <= 9 ? 0.2 : 1.05, 0.001);
    sim_destroy(sim);
    level_destroy(level);
}

static void too_little_room_is_an_error(void **state) {
    (void)state;
    const char *cases[] = {
        "{'kind': 'bead', 'count': 999999, 'area': [[5, 5], [6, 6]]}",
        "{'kind': 'bead', 'count': 115, 'area': [[5, 5], [6, 6]]}",
        "{'kind': 'bead', 'count': 1, 'area': [[50, 50], [60, 60]]}",
        "{'kind': 'bead', 'count': 1, 'area': [[0, 0], [0.1, 0.1]]}",
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Level *level = level_with(cases[i]);
        SimSettings settings = sim_settings(level);
        assert_null(sim_create(level, &settings, &error));
        assert_contains(error.text, "level.json: scatter[0]: too little room");
        level_destroy(level);
    }
}

static void kinds_take_turns_within_a_circle_or_a_polygon_and_keep_out(void **state) {
    (void)state;
    Level *level = level_with(
        "{'kind': ['bead', 'rod'], 'count': 81, 'circle': {'at': [-5, 5], 'radius': 3},"
        " 'keep_out': [{'circle': {'at': [-5, 5], 'radius': 1}}, {'area': [[-9, 7], [0, 9]]}]},"
        "{'kind': 'bead', 'scale': 2, 'count': 40, 'polygon': [[1, 3], [7, 3], [1, 9]]}");
    Sim *sim = start(level, 1);
    int rods = 0;
    assert_int_equal(sim->props.count, 1 + 81 + 40);
    for (int i = 1; i < sim->props.count; i++) {
        vec3s at = sim->props.items[i].pose.position;
        rods += at.y > 0.15f;
        if (i <= 81) {
            assert_near(hypotf(at.x + 5, at.z - 5), 2, 1);
            assert_true(at.z < 7);
        } else {
            assert_true(at.x > 1 && at.z > 3 && at.x + at.z < 10);
            assert_near(at.y, BEAD_M, 0.002);
        }
    }
    assert_int_equal(rods, 40);
    sim_destroy(sim);
    level_destroy(level);
}

// Beads that are dropped at random jam at about 6,100 in the open part of this area.
static void a_large_count_is_placed_where_it_just_fits_and_refused_where_it_cannot(void **state) {
    (void)state;
    for (int fits = 0; fits < 2; fits++) {
        Level *level =
            level_with(paths_format("{'kind': 'bead', 'count': %d, 'area': [[-9, -9], [9, 9]], "
                                    "'keep_out': [{'area': [[-1, -9], [9, 9]]}]}",
                                    fits ? 5900 : 15000)
                           .text);
        SimSettings settings = sim_settings(level);
        Sim *sim = sim_create(level, &settings, &error);
        assert_int_equal(sim != NULL, fits);
        sim_destroy(sim);
        level_destroy(level);
    }
}

// A carrot lies at a slant, which makes its hull bulge into the floor.
static void every_shipped_kind_can_be_scattered_on_a_bare_floor(void **state) {
    (void)state;
    Level *shipped = level_load_shipped_kinds(&error);
    require(shipped, "%s", error.text);
    int tried = 0;
    for (int power = -12; power < 12; power++) { // kinds of about one size share a floor
        char names[4000] = "";
        int count = 0, length = 0;
        LIST_EACH (kind, shipped->kinds) {
            if (ilogbf(kind->radius_m) != power)
                continue;
            tried++;
            if (!kind->feature.role)
                length += snprintf(names + length, sizeof names - (size_t)length, "%s'%s'",
                                   count++ ? "," : "", kind->id);
        }
        double radius_m = ldexp(2, power), side_m = 20 * radius_m * sqrt(count);
        Level *level = count == 0
                           ? NULL
                           : quoted_level("{'ball': {'diameter': %g}, 'scenery': [{'box': [%g, 2, "
                                          "%g], 'at': [0, -1, 0]}],"
                                          " 'scatter': [{'kind': [%s], 'count': %d, 'circle': "
                                          "{'at': [0, 0], 'radius': %g}}]}",
                                          fmin(5 * radius_m, 1000), side_m, side_m, names,
                                          3 * count, side_m / 2);
        sim_destroy(level ? start(level, 1) : NULL);
        level_destroy(level);
    }
    assert_int_equal(tried, shipped->kinds.count);
    level_destroy(shipped);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(kinds_take_turns_within_a_circle_or_a_polygon_and_keep_out),

        cmocka_unit_test(props_rest_in_their_area_and_overlap_nothing),
        cmocka_unit_test(a_tall_prop_is_not_stood_on_a_flat_one),
        cmocka_unit_test(every_shipped_kind_can_be_scattered_on_a_bare_floor),
        cmocka_unit_test(the_seed_decides_where),
        cmocka_unit_test(takes_the_surface_nearest_its_height_and_lies_as_told),
        cmocka_unit_test(too_little_room_is_an_error),
        cmocka_unit_test(a_large_count_is_placed_where_it_just_fits_and_refused_where_it_cannot),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
