// Whole rounds of `world`, with the invariants on every tick. An argument such as "*novice*"
// chooses a test.
#include "../../../tools/sim/invariants.h"
#include "round/round.h"
#include "scratch.h"
#include "sim/outcome.h"
#include "testing.h"

enum { SEEDS = 5, LONGEST_S = 45 * 60 };

static Error error;

static bool wins(const char *skill, int seed, const char *record) {
    static Round round;
    RoundOptions options = {.level = "world", .seed = seed, .skill = skill, .record = record};
    require(round_open(&round, &options, &error), "%s", error.text);
    Invariants invariants = {0};
    int breaches = 0;
    for (; !round_has_ended(&round) && sim_seconds(round.sim) < LONGEST_S;
         round_step(&round, (Input){0})) {
        if (!invariants_hold(&invariants, round.sim, &(TickInput){0}, &error) && breaches++ < 10)
            print_error("at %.2f s and %.2f m: %s\n", sim_seconds(round.sim),
                        round.sim->balls[0].diameter_m, error.text);
    }
    bool has_won = round.sim->outcome == OUTCOME_WON;
    print_message("%s, seed %d: %.1f m after %.0f s\n", skill, seed, round.sim->balls[0].diameter_m,
                  sim_seconds(round.sim));
    assert_true(round_close(&round, &error));
    assert_int_equal(breaches, 0);
    return has_won;
}

static void the_expert_always_wins_and_its_round_replays_true(void **state) {
    (void)state;
    Path path = scratch_path("world.replay");
    for (int seed = 1; seed <= SEEDS; seed++)
        assert_true(wins("expert", seed, path.text));
    static Round round;
    require(round_open(&round, &(RoundOptions){.seed = -1, .replay = path.text}, &error), "%s",
            error.text);
    while (!round_has_ended(&round))
        round_step(&round, (Input){0});
    assert_int_equal(round.diverged_at, 0);
    assert_int_equal(round.sim->outcome, OUTCOME_WON);
    assert_true(round_close(&round, &error));
}

static void the_novice_wins_on_all_seeds_but_one(void **state) {
    (void)state;
    int won = 0;
    for (int seed = 1; seed <= SEEDS; seed++)
        won += wins("novice", seed, NULL);
    assert_true(won >= SEEDS - 1);
}

int main(int argc, char **argv) {
    if (argc > 1)
        cmocka_set_test_filter(argv[1]);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_expert_always_wins_and_its_round_replays_true),
        cmocka_unit_test(the_novice_wins_on_all_seeds_but_one)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
