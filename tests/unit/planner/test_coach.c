// Hints, near misses and putting back, in rounds that are really played.
#include "quoted.h"
#include "rounds.h"
#include "sim/elements.h"
#include "sim/outcome.h"
#include "sim/sticking.h"
#include "testing.h"

// With a ball 1 m across, a pea adds a twentieth, and a melon needs 1.09 m: six peas.
#define LEVEL(rules, scenery, props)                                                               \
    "{'kinds': {'pea': {'name_ja': '豆', 'parts': [{'box': [0.2, 0.2, 0.2]}]}, 'melon': "         \
    "{'parts': [{'box': [0.4, 0.42, 0.4]}]}, 'tower': {'parts': [{'box': [0.2, 1.68, 0.2]}]}},"    \
    "'rules': {'stick_ratio': 0.1, 'growth': 3.27, " rules "}, 'ball': {'diameter': 1},"           \
    "'scenery': [{'box': [60, 1, 60], 'at': [0, -0.5, 0]}, " scenery "], 'props': [" props "]}"
#define PEAS(count)                                                                                \
    "{'kind': 'pea', 'at': [0, 0, -12], 'row': {'count': " #count ", 'step': [0, 0, -1.5]}}"
#define MELON "{'kind': 'melon', 'at': [9, 0, 9]}"
#define SCREEN "{'box': [14, 3, 0.2], 'at': [0, 1.5, -6]}"

static void idle(Round *round, double seconds) {
    for (int tick = 0; tick < seconds * SIM_TICK_HZ; tick++)
        round_step(round, (Input){0});
}

static Input toward(const Round *round, vec3s point) {
    const Ball *ball = &round->sim->balls[0];
    vec3s way = glms_vec3_scale_as(v3_flat(glms_vec3_sub(point, ball->pose.position)), 0.7f);
    Input input = {0};
    input_set_move(&input,
                   (vec2s){{glms_vec3_dot(way, heading_right(ball->camera.heading_rad)),
                            glms_vec3_dot(way, heading_forward(ball->camera.heading_rad))}});
    return input;
}

static void assert_says(const Round *round, const char *english) {
    assert_true(round->coach.hinting);
    assert_string_equal(hint_line(&round->coach.hint, round->level, LANGUAGE_ENGLISH).text,
                        english);
}

static void a_hint_comes_after_ten_seconds_and_its_arrow_leads_round_a_wall(void **state) {
    (void)state;
    Round round = round_of(quoted_level(LEVEL("", SCREEN, PEAS(9) ", " MELON)), 1);
    idle(&round, 9.95);
    assert_false(round.coach.hinting);
    idle(&round, 0.1);
    assert_says(&round, "6 more peas and you can roll up melons");
    assert_contains(hint_line(&round.coach.hint, round.level, i18n_language("ja")).text, "6個の豆");
    assert_true(fabsf(round.coach.toward.x) > 1);
    int bumps = 0;
    while (round.coach.hinting) {
        assert_true(sim_seconds(round.sim) < 25);
        round_step(&round, toward(&round, round.coach.toward));
        LIST_EACH (event, round.sim->events)
            bumps += event->type == EVENT_BUMP;
    }
    assert_int_equal(round.sim->balls[0].picked_count, 1);
    assert_int_equal(bumps, 0);
    idle(&round, 10.1);
    assert_says(&round, "5 more peas and you can roll up melons");
    round_end(&round);
}

static void the_arrow_leads_round_what_the_ball_would_have_to_shove(void **state) {
    (void)state;
    Round round = round_of(
        quoted_level(LEVEL("", "",
                           PEAS(9) ", {'kind': 'tower', 'at': [-2, 0, -3], 'row': {'count': 9, "
                                   "'step': [0.5, 0, 0]}}")),
        1);
    idle(&round, 10.1);
    assert_true(round.coach.hinting);
    while (round.coach.hinting && sim_seconds(round.sim) < 25)
        round_step(&round, toward(&round, round.coach.toward));
    assert_int_equal(round.sim->balls[0].picked_count, 1);
    assert_int_equal(round.coach.near_miss.prop, NO_PROP);
    round_end(&round);
}

static void a_sure_prop_comes_before_a_nearer_one_that_is_awkward(void **state) {
    (void)state;
    const struct {
        const char *scenery;
        float near_y;
    } cases[] = {
        // Down a passage with a twentieth to spare, and up a step.
        {"{'box': [6, 3, 3], 'at': [3.53, 1.5, -3], 'mirror': 'x'}", 0},
        {"{'box': [8, 0.6, 4], 'at': [0, 0.3, -4]}", 0.6f},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Round round = round_of(quoted_level(LEVEL("", "%s",
                                                  "{'kind': 'pea', 'at': [0, %f, -2.6]}, {'kind': "
                                                  "'pea', 'at': [0, 0, 9]}"),
                                            cases[i].scenery, cases[i].near_y),
                               1);
        idle(&round, 10.1);
        assert_true(round.coach.hinting);
        assert_int_equal(round.coach.hint.prop, 1);
        round_end(&round);
    }
}

static void the_arrow_gives_a_wrong_altar_a_wide_berth(void **state) {
    (void)state;
    Round round = round_of(quoted_level(LEVEL("",
                                              "{'kind': 'ice-altar', 'at': [0.3, 0, -4], "
                                              "'by_origin': true}, {'kind': 'finish-line', 'at': "
                                              "[0, 0, -9], 'by_origin': true}",
                                              MELON)),
                           1);
    idle(&round, 10.1);
    while (round.coach.hinting && sim_seconds(round.sim) < 30) {
        round_step(&round, toward(&round, round.coach.toward));
        vec3s centre = round.sim->balls[0].pose.position;
        assert_true(glms_vec3_distance(elements_nearest_point(round.sim, 0, centre), centre) > 1);
    }
    assert_int_equal(round.sim->outcome, OUTCOME_WON);
    round_end(&round);
}

static void the_arrow_gives_a_bumper_a_wide_berth(void **state) {
    (void)state;
    for (int place = -3; place <= 3; place++) {
        vec3s post = v3(0.3f * (float)place, 0, -5);
        Round round = round_of(quoted_level(LEVEL("",
                                                  "{'cylinder': {'diameter': 0.6, 'height': 0.6}, "
                                                  "'at': [%f, 0.3, -5], 'bumper': 1.6}",
                                                  PEAS(9)),
                                            post.x),
                               1);
        idle(&round, 10.1);
        while (round.coach.hinting && sim_seconds(round.sim) < 25) {
            round_step(&round, toward(&round, round.coach.toward));
            vec3s centre = v3_flat(round.sim->balls[0].pose.position);
            assert_true(glms_vec3_distance(centre, post) - 0.3f > 1);
        }
        assert_int_equal(round.sim->balls[0].picked_count, 1);
        round_end(&round);
    }
}

static void a_snag_far_from_the_only_goal_does_not_end_the_hints(void **state) {
    (void)state;
    Round round = round_of(
        quoted_level(LEVEL("'goal_kinds': ['melon']", SCREEN,
                           "{'kind': 'pea', 'at': [0, 0, -1], 'row': {'count': 9, 'step': [0, 0, "
                           "-0.5]}}, {'kind': 'melon', 'at': [0, 0, 20]}")),
        1);
    int silent_ticks = 0;
    while (sim_seconds(round.sim) < 40) {
        round_step(&round, toward(&round, v3(0, 0, -7)));
        silent_ticks = round.coach.hinting || sim_seconds(round.sim) < 15 ? 0 : silent_ticks + 1;
        assert_true(silent_ticks < 3 * SIM_TICK_HZ);
        assert_true(!round.coach.hinting || round.coach.hint.prop == 9);
    }
    assert_int_equal(round.sim->balls[0].picked_count, 9);
    round_end(&round);
}

// Whatever the sizes, that many make the next kind stick, and one fewer do not.
static void the_count_is_true(void **state) {
    (void)state;
    Random random = {3};
    for (int i = 0; i < 12; i++) {
        double pea_m = random_between(&random, 0.15f, 0.3f),
               melon_m = random_between(&random, 0.38f, 0.45f),
               growth = random_between(&random, 3, 6);
        Round round = round_of(
            quoted_level("{'kinds': {'pea': {'parts': [{'box': [%f, %f, %f]}]}, 'melon': {'parts': "
                         "[{'box': [%f, %f, %f]}]}}, 'rules': {'stick_ratio': 0.1, 'growth': %f},"
                         "'ball': {'diameter': 1, 'at': [0, 0, -8]}, 'scenery': [{'box': [60, 1, "
                         "300], 'at': [0, -0.5, 0]}], 'props': [" PEAS(60) ", " MELON "]}",
                         pea_m, pea_m, pea_m, melon_m, melon_m, melon_m, growth),
            1);
        idle(&round, 10.1);
        assert_int_equal(round.coach.hint.reason, HINT_FOR_KIND);
        int promised = round.coach.hint.count;
        while (sim_next_kind(round.sim, &round.sim->balls[0]) >= 0 && sim_seconds(round.sim) < 99)
            round_step(&round, (Input){.forward = 127});
        assert_int_equal(round.sim->balls[0].picked_count, promised);
        round_end(&round);
    }
}

static void it_promises_only_what_is_there(void **state) {
    (void)state;
    const struct {
        const char *level, *line;
    } cases[] = {
        {LEVEL("", "", PEAS(5) ", " MELON), "Roll up peas to grow toward melons"},
        {LEVEL("'goal_diameter': 1.01", "", PEAS(5) ", " MELON), "1 more pea and you win"},
        {LEVEL("'goal_kinds': ['pea']", "", PEAS(5) ", " MELON), "5 peas left to roll up"},
        {LEVEL("", "", MELON), "Nothing small enough is in reach"},
        // The only way out is to shove.
        {LEVEL("",
               "{'box': [1, 3, 60], 'at': [-1.5, 1.5, 0], 'row': {'count': 2, 'step': [3, 0, 0]}}",
               PEAS(9) ", {'kind': 'tower', 'at': [-0.6, 0, -3], 'row': {'count': 3, 'step': [0.6, "
                       "0, 0]}}"),
         "6 more peas and you can roll up towers"},
        // Three more are on a plinth.
        {LEVEL("", "{'box': [5, 6, 5], 'at': [9, 0, -9]}",
               PEAS(5) ", " MELON
                       ", {'kind': 'pea', 'at': [9, 3, -9], 'ring': {'count': 3, 'radius': 1}}"),
         "Roll up peas to grow toward melons"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Round round = round_of(quoted_level("%s", cases[i].level), 1);
        idle(&round, 30);
        assert_says(&round, cases[i].line);
        round_end(&round);
    }
}

static void a_bump_shows_how_near_the_ball_is_to_taking_it(void **state) {
    (void)state;
    Round round = round_of(
        quoted_level(LEVEL("", "", "{'kind': 'melon', 'at': [0, 0, -5], 'fixed': true}")), 1);
    while (round.coach.near_miss.prop == NO_PROP && sim_seconds(round.sim) < 5)
        round_step(&round, (Input){.forward = 127});
    assert_int_equal(round.coach.near_miss.prop, 0);
    assert_near(round.coach.near_miss.needed_m, sphere_diameter(0.4 * 0.42 * 0.4 / 0.1), 1e-4);
    assert_near(round.coach.near_miss.share, 1 / round.coach.near_miss.needed_m, 1e-4);
    round_end(&round);
}

// The ball shoves the melon, which it is still too small for, into a slot that it cannot enter.
#define SLOT                                                                                       \
    "{'box': [60, 3, 26], 'at': [0, 1.5, 17]}, {'box': [60, 3, 33.2], 'at': [0, 1.5, -13.4]}"

static void what_is_knocked_out_of_reach_is_put_back(void **state) {
    (void)state;
    Round round = round_of(
        quoted_level("{'kinds': {'pea': {'parts': [{'box': [0.2, 0.2, 0.2]}]}, 'melon': {'parts': "
                     "[{'box': [0.4, 0.42, 0.4]}]}},"
                     "'rules': {'stick_ratio': 0.1, 'growth': 3.27, 'goal_kinds': ['melon']}, "
                     "'ball': {'diameter': 1, 'at': [0, 3, 0], 'heading': 180},"
                     "'scenery': [{'box': [60, 1, 60], 'at': [0, -0.5, 0]}, " SLOT "],"
                     "'props': [{'kind': 'melon', 'at': [0, 3, 2.8]}, {'kind': 'pea', 'at': [0, 3, "
                     "-5], 'row': {'count': 7, 'step': [0, 0, -1]}}]}"),
        1);
    const Prop *melon = &round.sim->props.items[0];
    while (melon->pose.position.y > 2 && sim_seconds(round.sim) < 9)
        round_step(&round, (Input){.forward = 60});
    idle(&round, 15);
    assert_true(melon->pose.position.y < 1);
    assert_true(round_play(&round, SKILL_CASUAL, true, 300));
    assert_int_equal(round.coach.returns.items[0], 1);
    round_end(&round);
}

static void skill_and_hints_both_count(void **state) {
    (void)state;
    const struct {
        Skill skill;
        bool hints;
    } players[] = {
        {SKILL_EXPERT, false}, {SKILL_CASUAL, true}, {SKILL_NOVICE, true}, {SKILL_NOVICE, false}};
    double before_s = 0;
    for (int i = 0; i < COUNT_OF(players); i++) {
        double total_s = 0;
        for (int seed = 1; seed <= 4; seed++) {
            Round round =
                round_of(quoted_level(LEVEL("'goal_kinds': ['melon']", SCREEN, PEAS(9) ", " MELON)),
                         (uint64_t)seed);
            bool won = round_play(&round, players[i].skill, players[i].hints, 200);
            assert_true(won || i == COUNT_OF(players) - 1);
            total_s += sim_seconds(round.sim);
            round_end(&round);
        }
        assert_true(total_s > before_s);
        before_s = total_s;
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hint_comes_after_ten_seconds_and_its_arrow_leads_round_a_wall),
        cmocka_unit_test(the_arrow_leads_round_what_the_ball_would_have_to_shove),
        cmocka_unit_test(a_sure_prop_comes_before_a_nearer_one_that_is_awkward),
        cmocka_unit_test(the_arrow_gives_a_wrong_altar_a_wide_berth),
        cmocka_unit_test(the_arrow_gives_a_bumper_a_wide_berth),
        cmocka_unit_test(a_snag_far_from_the_only_goal_does_not_end_the_hints),
        cmocka_unit_test(the_count_is_true),
        cmocka_unit_test(it_promises_only_what_is_there),
        cmocka_unit_test(a_bump_shows_how_near_the_ball_is_to_taking_it),
        cmocka_unit_test(what_is_knocked_out_of_reach_is_put_back),
        cmocka_unit_test(skill_and_hints_both_count),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
