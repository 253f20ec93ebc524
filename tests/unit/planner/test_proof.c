// What the proof knows about reach, each case beside its nearest opposite, and the bot's word on
// both.
#include "planner/proof/remedies.h"
#include "quoted.h"
#include "rounds.h"
#include "testing.h"

#include <stdio.h>

// With a ball 1 m across. A pea adds a twentieth of its volume, and a melon needs it 1.56 m across.
#define KINDS                                                                                      \
    "'kinds': {'pea': {'parts': [{'box': [0.2, 0.2, 0.2]}]}, 'melon': {'parts': [{'box': [0.58, "  \
    "0.58, 0.58]}]}}"
#define RULES                                                                                      \
    "'rules': {'stick_ratio': 0.1, 'growth': 3.27, %s}, 'ball': {'diameter': 1, 'at': [%s]}"
#define ROOM                                                                                       \
    "{'box': [40, 1, 40], 'at': [0, -0.5, 0]}, {'box': [41, 9, 0.2], 'at': [0, 4.5, 0], 'ring': "  \
    "{'count': 4, 'radius': 20}}"
#define PEAS(count, z)                                                                             \
    "{'kind': 'pea', 'at': [0, 0, " #z "], 'grid': {'count': [10, 1, " #count                      \
    "], 'step': [1.5, 0, 1]}}"
#define GET_MELON "'goal_kinds': ['melon']"

typedef struct {
    const char *goal, *start, *scenery, *props;
} Layout;

static Round begin(Layout layout) {
    return round_of(quoted_level("{" KINDS ", " RULES ", 'scenery': [" ROOM ", %s], 'props': [%s]}",
                                 layout.goal ? layout.goal : "",
                                 layout.start ? layout.start : "0, 0, 0", layout.scenery,
                                 layout.props),
                    1);
}

// Prop 0 is the one in question.
static void expect(Layout layout, Fate fate) {
    Round round = begin(layout);
    Proof proof = {0};
    proof_run(&proof, round.sim);
    assert_int_equal(proof_fate(&proof, round.sim, 0), fate);
    assert_int_equal(proof.winnable, fate == FATE_HAD);
    assert_int_equal(proof.dead_end.cause == DEAD_END_NONE, proof.winnable);
    bool won = round_play(&round, SKILL_EXPERT, true, 600);
    assert_int_equal(won && !round.was_lifted_out, proof.winnable);
    proof_destroy(&proof);
    round_end(&round);
}

typedef struct {
    char text[256];
} Piece;

// A wall across the room at z = -8.
static Piece wall_with_door(double width_m) {
    Piece piece;
    snprintf(piece.text, sizeof piece.text,
             "{'box': [20, 9, 0.3], 'at': [%f, 4.5, -8], 'mirror': 'x'}", 10 + width_m / 2);
    return piece;
}

static void a_prop_that_is_walled_in_cannot_be_had(void **state) {
    (void)state;
    const char *pea = "{'kind': 'pea', 'at': [5, 0, -14]}";
    expect((Layout){.scenery = wall_with_door(0).text, .props = pea}, FATE_OUT_OF_REACH);
    expect((Layout){.scenery = wall_with_door(1.2).text, .props = pea}, FATE_HAD);
    // Within the ball's reach, but through a wall.
    expect((Layout){.scenery = "{'box': [40, 9, 0.01], 'at': [0, 4.5, -8]}",
                    .props = "{'kind': 'pea', 'at': [5, 0.4, -8.11], 'fixed': true}"},
           FATE_OUT_OF_REACH);
}

#define SHELF "{'box': [6, 2.5, 6], 'at': [0, 1.25, -12]}"

static void a_shelf_needs_a_way_up(void **state) {
    (void)state;
    const char *pea = "{'kind': 'pea', 'at': [0, 2.5, -12]}";
    expect((Layout){.scenery = SHELF, .props = pea}, FATE_OUT_OF_REACH);
    expect((Layout){.scenery = SHELF ", {'extrude': {'outline': [[0, 0], [8, 0], [0, 2.5]], "
                                     "'depth': 1.5}, 'at': [3, 0, -12]}",
                    .props = pea},
           FATE_HAD);
    expect((Layout){.scenery = SHELF ", {'extrude': {'outline': [[0, 0], [1.2, 0], [0, 2.5]], "
                                     "'depth': 1.5}, 'at': [3, 0, -12]}",
                    .props = pea},
           FATE_OUT_OF_REACH);
    expect((Layout){.scenery = SHELF ", {'box': [1.5, 3.8, 3], 'at': [3.7, 0, -12], 'row': "
                                     "{'count': 3, 'step': [1.5, -0.63, 0]}}",
                    .props = pea},
           FATE_HAD);
}

static void a_step_opens_as_the_ball_grows(void **state) {
    (void)state;
    const char *ledge = "{'box': [8, 1, 8], 'at': [0, 0.5, -12]}";
    expect((Layout){.scenery = ledge, .props = "{'kind': 'pea', 'at': [0, 1, -12]}, " PEAS(2, 4)},
           FATE_OUT_OF_REACH);
    expect((Layout){.scenery = ledge, .props = "{'kind': 'pea', 'at': [0, 1, -12]}, " PEAS(5, 4)},
           FATE_HAD);
}

static void a_doorway_closes_as_the_ball_grows(void **state) {
    (void)state;
    const char *props = "{'kind': 'melon', 'at': [5, 0, -14]}, " PEAS(6, 4);
    expect((Layout){GET_MELON, .scenery = wall_with_door(1.45).text, .props = props},
           FATE_OUT_OF_REACH);
    expect((Layout){GET_MELON, .scenery = wall_with_door(1.75).text, .props = props}, FATE_HAD);
}

static void the_ball_may_go_through_in_time_and_grow_beyond(void **state) {
    (void)state;
    Piece wall = wall_with_door(1.35);
    expect((Layout){GET_MELON, .scenery = wall.text,
                    .props = "{'kind': 'melon', 'at': [9, 0, -10]}, " PEAS(4, 4) ", " PEAS(4, -15)},
           FATE_HAD);
    // Neither room has enough, and it cannot leave either with all that is there.
    expect((Layout){GET_MELON, .scenery = wall_with_door(1.1).text,
                    .props = "{'kind': 'melon', 'at': [9, 0, -10]}, " PEAS(4, 4) ", " PEAS(4, -15)},
           FATE_TOO_BIG);
}

static void what_is_under_a_bed_is_taken_first(void **state) {
    (void)state;
    expect((Layout){.scenery = "{'box': [8, 0.3, 8], 'at': [14, 1.3, -14]}",
                    .props = "{'kind': 'pea', 'at': [14, 0, -14]}, " PEAS(6, 4)},
           FATE_HAD);
}

static void a_drop_is_a_way_with_no_return(void **state) {
    (void)state;
    const char *table = "{'box': [6, 5, 6], 'at': [0, 2.5, -12]}";
    expect((Layout){GET_MELON, "0, 5, -11", table,
                    "{'kind': 'melon', 'at': [0, 5, -13]}, " PEAS(6, 4)},
           FATE_OUT_OF_REACH);
    expect((Layout){NULL, "0, 5, -11", table, "{'kind': 'pea', 'at': [2, 5, -14]}, " PEAS(2, -6)},
           FATE_HAD);
}

static void a_tower_comes_down_when_its_foot_is_taken(void **state) {
    (void)state;
    expect(
        (Layout){
            .scenery = "",
            .props =
                "{'kind': 'pea', 'at': [0, 2.2, -5], 'row': {'count': 12, 'step': [0, -0.2, 0]}}"},
        FATE_HAD);
}

static void a_door_is_judged_to_a_few_hundredths_at_any_angle(void **state) {
    (void)state;
    Random random = {5};
    for (int i = 0; i < 60; i++) {
        bool fits = i % 2;
        double scale = pow(10, random_between(&random, -1.3f, 1.5f)),
               heading = random_between(&random, 0, 360);
        double depth_m = random_between(&random, 0.05f, 3), x = random_between(&random, 0, 1),
               width_m = fits ? 1.05 : 0.97;
        Round round = round_of(
            quoted_level(
                "{" KINDS ", 'scale': %f, 'rules': {'stick_ratio': 0.1}, 'ball': {'diameter': 1, "
                "'at': [%f, 0, 9]}, 'groups': {'cell': ["
                "{'box': [3, 4, %f], 'at': [%f, 2, 3], 'mirror': 'x'}, {'box': [0.2, 4, 6], 'at': "
                "[3, 2, 0], 'mirror': 'x'}, {'box': [6, 4, 0.2], 'at': [0, 2, -3]}]},"
                "'scenery': [" ROOM
                ", {'group': 'cell', 'heading': %f}], 'props': [{'kind': 'pea'}]}",
                scale, x, depth_m, 1.5 + width_m / 2, heading),
            1);
        require(proof_wins_with(round.sim, 0, 0) == fits,
                "a door %g wide and %.2f deep, at %.0f degrees", width_m, depth_m, heading);
        round_end(&round);
    }
}

static void a_dead_end_has_its_figures_and_the_least_remedies(void **state) {
    (void)state;
    Round round = begin((Layout){GET_MELON, .scenery = "",
                                 .props = "{'kind': 'melon', 'at': [5, 0, -14]}, " PEAS(3, 4)});
    Proof proof = {0};
    proof_run(&proof, round.sim);
    double reached_m3 = sphere_volume(1) + 30 * 3.27 * 0.008, needed_m3 = pow(0.58, 3) / 0.1;
    assert_near(proof.max_diameter_m, sphere_diameter(reached_m3), 1e-5);
    assert_string_equal(round.level->kinds.items[proof.dead_end.kind].id, "melon");
    assert_near(proof.dead_end.missing_m3, (needed_m3 - reached_m3) / 3.27, 1e-5);
    assert_near(proof_margin(&proof.rungs.items[proof.tightest]),
                (reached_m3 - sphere_volume(1)) / (needed_m3 - sphere_volume(1)), 1e-4);
    Remedies remedies = remedies_find(&proof, round.sim);
    assert_string_equal(round.level->kinds.items[remedies.add_kind].id, "pea");
    assert_int_equal(remedies.add_count, 25);
    assert_near(remedies.stick_ratio, 0.15, 1e-9);
    assert_near(remedies.growth, 6, 1e-9);
    proof_destroy(&proof);
    round_end(&round);
}

static void no_remedy_is_offered_that_would_not_work(void **state) {
    (void)state;
    Round round = begin((Layout){GET_MELON, .scenery = wall_with_door(1.45).text,
                                 .props = "{'kind': 'melon', 'at': [5, 0, -14]}, " PEAS(3, 4)});
    Proof proof = {0};
    proof_run(&proof, round.sim);
    Remedies remedies = remedies_find(&proof, round.sim);
    assert_near(remedies.growth, 0, 0);
    assert_near(remedies.stick_ratio, 0.15, 1e-9);
    proof_destroy(&proof);
    round_end(&round);
}

// The argument is a pattern of the tests to run.
int main(int argc, char **argv) {
    if (argc > 1)
        cmocka_set_test_filter(argv[1]);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_prop_that_is_walled_in_cannot_be_had),
        cmocka_unit_test(a_shelf_needs_a_way_up),
        cmocka_unit_test(a_step_opens_as_the_ball_grows),
        cmocka_unit_test(a_doorway_closes_as_the_ball_grows),
        cmocka_unit_test(the_ball_may_go_through_in_time_and_grow_beyond),
        cmocka_unit_test(what_is_under_a_bed_is_taken_first),
        cmocka_unit_test(a_drop_is_a_way_with_no_return),
        cmocka_unit_test(a_tower_comes_down_when_its_foot_is_taken),
        cmocka_unit_test(a_door_is_judged_to_a_few_hundredths_at_any_angle),
        cmocka_unit_test(a_dead_end_has_its_figures_and_the_least_remedies),
        cmocka_unit_test(no_remedy_is_offered_that_would_not_work),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
