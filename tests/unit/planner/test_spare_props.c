// Every shipped level with a goal size has props to spare.
#include "round/round.h"
#include "sim/outcome.h"
#include "testing.h"

#include <glob.h>

static const char *levels = SOURCE_ROOT "/assets/levels/*.json"; // an argument replaces it

// Scatter is pinned first, so that the props that stay are where they were.
static void remove_a_fifth(Level *level, uint64_t seed) {
    Error error;
    SimSettings settings = sim_settings(level);
    Sim *whole = sim_create(level, &settings, &error);
    require(whole, "%s", error.text);
    Random random = {seed};
    level->props.count = level->scatters.count = 0;
    for (int left = whole->props.count, to_remove = left / 5; left > 0; left--) {
        if (random_below(&random, left) < to_remove)
            to_remove--;
        else
            LIST_PUSH(level->props, whole->props.items[whole->props.count - left].placement);
    }
    sim_destroy(whole);
}

static void expect_win_with_a_fifth_removed(Round *round, uint64_t seed) {
    Error error;
    int all = round->sim->props.count;
    remove_a_fifth(round->config.level, seed);
    require(round_start(round, &round->config, &error), "%s", error.text);
    const Sim *sim = round->sim;
    assert_int_equal(sim->props.count, all - all / 5);
    Proof proof = {0};
    proof_run(&proof, sim);
    require(proof.winnable, "%s, seed %d: the proof stops at %.3f m, short of %s", sim->level->name,
            (int)seed, proof.max_diameter_m,
            proof.dead_end.kind < 0 ? "the goal"
                                    : sim->level->kinds.items[proof.dead_end.kind].name);
    proof_destroy(&proof);
    while (!round_has_ended(round) && sim_seconds(sim) < 3600)
        round_step(round, (Input){0});
    print_message("%s, seed %d: %.0f s, %.3f m\n", sim->level->name, (int)seed, sim_seconds(sim),
                  sim->balls[0].diameter_m);
    assert_int_equal(sim->outcome, OUTCOME_WON);
}

static void a_goal_size_is_met_with_a_fifth_of_the_props_removed(void **state) {
    (void)state;
    glob_t files;
    assert_int_equal(glob(levels, 0, NULL, &files), 0);
    int tried = 0;
    for (size_t i = 0; i < files.gl_pathc; i++) {
        Error error;
        Round round;
        RoundOptions plan = {.level = files.gl_pathv[i], .seed = -1};
        require(round_open(&round, &plan, &error), "%s", error.text);
        if (round.sim->rules.goal_diameter_m > 0) {
            round.config.bot = true;
            expect_win_with_a_fifth_removed(&round, 1);
            tried++;
        }
        assert_true(round_close(&round, &error));
    }
    globfree(&files);
    assert_true(tried > 0);
}

int main(int argc, char **argv) {
    levels = argc > 1 ? argv[1] : levels;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_goal_size_is_met_with_a_fifth_of_the_props_removed)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
