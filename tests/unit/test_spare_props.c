// Every shipped level with a goal size has props to spare.
#include "record/runner.h"
#include "sim/round.h"
#include "testing.h"

#include <glob.h>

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
            LIST_PUSH(level->props, whole->props.items[whole->props.count - left].home);
    }
    sim_destroy(whole);
}

static void expect_win_with_a_fifth_removed(Runner *runner, uint64_t seed) {
    Error error;
    int all = runner->sim->props.count;
    remove_a_fifth(runner->level, seed);
    require(runner_restart(runner, &error), "%s", error.text);
    const Sim *sim = runner->sim;
    assert_int_equal(sim->props.count, all - all / 5);
    Proof proof = {0};
    proof_run(&proof, sim);
    bool proved = proof.winnable;
    proof_destroy(&proof);
    require(proved, "%s, seed %d: the proof rejects it", sim->level->name, (int)seed);
    while (!runner_has_ended(runner) && round_seconds(sim) < 3600)
        runner_step(runner, (Input){0});
    print_message("%s, seed %d: %.0f s, %.3f m\n", sim->level->name, (int)seed, round_seconds(sim),
                  sim->balls[0].diameter_m);
    assert_int_equal(sim->outcome, OUTCOME_WON);
}

static void a_goal_size_is_met_with_a_fifth_of_the_props_removed(void **state) {
    (void)state;
    glob_t files;
    assert_int_equal(glob(SOURCE_ROOT "/assets/levels/*.json", 0, NULL, &files), 0);
    int tried = 0;
    for (size_t i = 0; i < files.gl_pathc; i++) {
        Error error;
        Runner runner;
        RunnerPlan plan = {.level = files.gl_pathv[i], .seed = -1};
        require(runner_start(&runner, &plan, &error), "%s", error.text);
        if (runner.sim->rules.goal_diameter_m > 0) {
            runner.plan.bot = true;
            expect_win_with_a_fifth_removed(&runner, 1);
            tried++;
        }
        assert_true(runner_finish(&runner, &error));
    }
    globfree(&files);
    assert_true(tried > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_goal_size_is_met_with_a_fifth_of_the_props_removed)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
