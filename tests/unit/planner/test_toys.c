// The proof, the bot and the hints on terrain, platforms, lifts and gates, and in pits and pens.
// Each case stands beside its nearest opposite.
#include "planner/proof/proof.h"
#include "planner/proof/traps.h"
#include "quoted.h"
#include "rounds.h"
#include "sim/outcome.h"
#include "testing.h"

// With a ball 1 m across. A pea adds a twentieth of its volume.
#define COMMON                                                                                     \
    "'kinds': {'pea': {'parts': [{'box': [0.2, 0.2, 0.2]}]}, 'prize': {'parts': [{'sphere': "      \
    "0.3}]}, 'slab': {'parts': [{'box': [3, 0.1, 3]}]}}, 'rules': {'stick_ratio': 0.1, 'growth': " \
    "3.27, 'goal_kinds': ['prize']}, 'ball': {'diameter': 1}"
#define WALLS "{'box': [41, 30, 0.2], 'ring': {'count': 4, 'radius': 20}}"
#define ROOM "{'box': [40, 1, 40], 'at': [0, -0.5, 0]}, " WALLS

// A floor 4 m up, from z = -8 on.
#define LIFT(top)                                                                                  \
    "'paths': {'shaft': {'through': [[0, 0, -6.45], [0, " #top                                     \
    ", -6.45]], 'loop': false, 'wait': 3}},"                                                       \
    "'scenery': [" ROOM ", {'box': [40, 4, 12], 'at': [0, 2, -14]}], 'props': [{'kind': 'prize', " \
    "'at': [4, 4, -14]}, {'kind': 'slab', 'at': [0, 0, -6.45], 'follow': 'shaft', 'speed': 1.5}]"
// A chasm from z = -5 to -15.
#define FERRY(end)                                                                                 \
    "'paths': {'way': {'through': [[0, -0.1, -6.55], [0, -0.1, " #end                              \
    "]], 'loop': false, 'wait': 3}},"                                                              \
    "'scenery': [" WALLS                                                                           \
    ", {'box': [40, 1, 25], 'at': [0, -0.5, 7.5]}, {'box': [40, 1, 5], 'at': "                     \
    "[0, -0.5, -17.5]}], 'props': [{'kind': 'prize', 'at': [4, 0, -18]}, {'kind': 'slab', 'at': "  \
    "[0, -0.1, -6.55], 'follow': 'way', 'speed': 1.5}]"
#define GATE(size)                                                                                 \
    "'scenery': [" ROOM ", {'box': [40, 3, 0.3], 'at': [0, 1.5, -8], 'opens_at': " #size "}], "    \
    "'props': [{'kind': 'prize', 'at': [0, 0, -14]}, {'kind': 'pea', 'at': [3, 0, 9], 'row': "     \
    "{'count': 8, 'step': [1.5, 0, 0]}}]"
#define PEAK(height)                                                                               \
    "'terrain': {'size': [40, 40], 'hills': [{'at': [0, -10], 'radius': 7, 'height': " #height     \
    "}]},"                                                                                         \
    "'scenery': [" WALLS                                                                           \
    "], 'props': [{'kind': 'prize', 'at': [0, 0, -10], 'on_ground': true, 'fixed': true}]"
// Seven metres square, straight ahead.
#define PIT(depth)                                                                                 \
    "'scenery': [" WALLS ", {'box': [40, 3, 22], 'at': [0, -1.5, 9]}, {'box': [40, 3, 11], 'at': " \
    "[0, -1.5, -14.5]}, {'box': [17, 3, 7], 'at': [12, -1.5, -5.5], 'mirror': 'x'}, {'box': [9, "  \
    "1, 9], 'at': [0, -" #depth ", -5.5]}], 'props': [{'kind': 'prize', 'at': [0, 0, 9]}]"

static Round begin(const char *members) {
    return round_of(quoted_level("{" COMMON ", %s}", members), 1);
}

static void expect_winnable(const char *members, bool winnable) {
    for (Skill skill = SKILL_NOVICE; skill <= SKILL_EXPERT; skill += SKILL_EXPERT - SKILL_NOVICE) {
        Round round = begin(members);
        Proof proof = {0};
        proof_run(&proof, round.sim);
        assert_int_equal(proof.winnable, winnable);
        require(round_play(&round, skill, true, winnable ? 150 : 40) == winnable,
                "skill %d ended at %g s", skill, sim_seconds(round.sim));
        proof_destroy(&proof);
        round_end(&round);
    }
}

static void a_lift_leads_to_a_floor_that_it_reaches(void **state) {
    (void)state;
    expect_winnable(LIFT(3.9), true);
    expect_winnable(LIFT(2), false);
}

static void a_platform_leads_over_a_chasm_that_it_crosses(void **state) {
    (void)state;
    expect_winnable(FERRY(-13.45), true);
    expect_winnable(FERRY(-8), false);
}

static void a_gate_opens_for_a_ball_that_can_grow_to_its_size(void **state) {
    (void)state;
    expect_winnable(GATE(1.1), true);
    expect_winnable(GATE(1.2), false);
}

static void a_hill_is_climbed_unless_it_is_too_steep(void **state) {
    (void)state;
    expect_winnable(PEAK(3), true);
    expect_winnable(PEAK(9), false);
}

static void expect_hint(Round *round, Skill skill, const char *english) {
    Bot *bot = bot_create(round->sim, 0, skill, NULL);
    while (!round->coach.hinting ||
           strcmp(hint_line(&round->coach.hint, round->level, LANGUAGE_ENGLISH).text, english) !=
               0) {
        require(sim_seconds(round->sim) < 90 && round->sim->outcome == OUTCOME_PLAYING,
                "never said \"%s\"", english);
        round_step(round, sim_seconds(round->sim) < 11 ? (Input){0}
                                                       : bot_input(bot, round->sim, &round->coach));
    }
    bot_destroy(bot);
}

static void hints_say_to_wait_to_ride_and_what_opens_a_gate(void **state) {
    (void)state;
    Round round = begin(LIFT(3.9));
    expect_hint(&round, SKILL_NOVICE, "Stay on for the ride");
    round_end(&round);
    round = begin(GATE(1.1));
    expect_hint(&round, SKILL_NOVICE, "7 more peas and a gate opens");
    round_end(&round);

    round = begin(GATE(1.1));
    while (sim_seconds(round.sim) < 5 && !round.coach.hinting)
        round_step(&round, (Input){.forward = INT8_MAX});
    assert_string_equal(hint_line(&round.coach.hint, round.level, LANGUAGE_ENGLISH).text,
                        "This gate opens at 1.10 m");
    round_end(&round);
}

static int count_traps(const char *members, bool is_pen, double most_diameter_m) {
    Round round = begin(members);
    Traps traps = {0};
    traps_find(&traps, round.sim, most_diameter_m);
    assert_true(traps.saw_all);
    int count = 0;
    LIST_EACH (trap, traps.list)
        count += trap->is_pen == is_pen;
    traps_destroy(&traps);
    round_end(&round);
    return count;
}

static void finds_a_pit_too_deep_to_climb_and_a_pen_with_a_narrow_door(void **state) {
    (void)state;
    assert_int_equal(count_traps(PIT(2.5), false, 1), 1);
    assert_int_equal(count_traps(PIT(1), false, 1), 0);
    const char *pen =
        "'scenery': [" ROOM ", {'box': [20, 9, 0.3], 'at': [10.7, 4.5, -12], 'mirror': "
        "'x'}], 'props': [{'kind': 'prize', 'at': [0, 0, 9]}, {'kind': 'pea', 'at': [5, 0, -16]}]";
    assert_int_equal(count_traps(pen, true, 2), 1);
    assert_int_equal(count_traps(pen, true, 1.2), 0);
}

static void a_ball_in_a_pit_is_lifted_out(void **state) {
    (void)state;
    Round round = begin(PIT(2.5));
    const Ball *ball = &round.sim->balls[0];
    while (sim_seconds(round.sim) < 4)
        round_step(&round, (Input){.forward = INT8_MAX});
    assert_near(ball->pose.position.y, -1.5, 0.05);
    while (sim_seconds(round.sim) < 15)
        round_step(&round, (Input){0});
    assert_near(ball->pose.position.y, 0.5, 0.05);
    assert_true(round_play(&round, SKILL_EXPERT, true, 60));
    round_end(&round);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lift_leads_to_a_floor_that_it_reaches),
        cmocka_unit_test(a_platform_leads_over_a_chasm_that_it_crosses),
        cmocka_unit_test(a_gate_opens_for_a_ball_that_can_grow_to_its_size),
        cmocka_unit_test(a_hill_is_climbed_unless_it_is_too_steep),
        cmocka_unit_test(hints_say_to_wait_to_ride_and_what_opens_a_gate),
        cmocka_unit_test(finds_a_pit_too_deep_to_climb_and_a_pen_with_a_narrow_door),
        cmocka_unit_test(a_ball_in_a_pit_is_lifted_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
