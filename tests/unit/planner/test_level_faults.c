// Props that float or overlap, and a ball that starts in the wrong place.
#include "planner/proof/faults.h"
#include "quoted.h"
#include "sim/sim.h"
#include "testing.h"

#define KINDS                                                                                      \
    "'kinds': {'cube': {'parts': [{'box': [0.1, 0.1, 0.1]}]},"                                     \
    "'card': {'parts': [{'box': [0.1, 0.0005, 0.1]}]},"                                            \
    "'plank': {'parts': [{'box': [1, 0.02, 0.1]}]},"                                               \
    "'arch': {'parts': [{'box': [0.02, 0.2, 0.1], 'at': [0.1, 0.1, 0], 'mirror': 'x'},"            \
    "                   {'box': [0.22, 0.02, 0.1], 'at': [0, 0.21, 0]}]}}"
#define WALL ", {'box': [1, 1, 1], 'at': [0.55, 0.5, 0]}"
#define AWAY "5, 0, 5"

static Faults faults;

static int count_faults(const char *ball_at, const char *scenery, const char *props, double scale) {
    Level *level = quoted_level("{'scale': %g, 'ball': {'at': [%s]}, " KINDS
                                ", 'scenery': [" QUOTED_FLOOR "%s], 'props': [%s]}",
                                scale, ball_at, scenery, props);
    Error error;
    SimSettings settings = sim_settings(level);
    Sim *sim = sim_create(level, &settings, &error);
    require(sim, "%s", error.text);
    faults_find(&faults, sim);
    sim_destroy(sim);
    level_destroy(level);
    return faults.list.count;
}

static void expect_fault(int index, FaultType type, int prop, double amount_m) {
    require(index < faults.list.count, "there are only %d faults", faults.list.count);
    const Fault *fault = &faults.list.items[index];
    assert_int_equal(fault->type, type);
    assert_int_equal(fault->prop, prop);
    if (isinf(amount_m))
        assert_true(isinf(fault->amount_m));
    else
        assert_near(fault->amount_m, amount_m, 0.03 * amount_m);
}

static void what_rests_is_no_fault_at_any_scale(void **state) {
    (void)state;
    const char *const CASES[][2] = {
        {"", "{'kind': 'cube', 'grid': {'count': [3, 3, 3], 'step': [0.1, 0.1, 0.1]}}"},
        {"", "{'kind': 'arch'}"},
        {"", "{'kind': 'cube', 'at': [-0.4, 0, 0], 'row': {'count': 2, 'step': [0.8, 0, 0]}},"
             "{'kind': 'plank', 'at': [0, 0.1, 0]}"},
        {WALL, "{'kind': 'cube'}"},
        {", {'box': [1, 0.001, 1], 'at': [0, 1, 0]}", "{'kind': 'card', 'at': [0, 1.001, 0]}"},
        {"", "{'kind': 'cube', 'at': [0, 0.002, 0]}"},
        {"", "{'kind': 'cube', 'at': [0, -0.05, 0], 'fixed': true},"
             "{'kind': 'cube', 'at': [0, 2, 0], 'fixed': true}"},
    };
    for (int i = 0; i < 3 * COUNT_OF(CASES); i++) {
        double scale = pow(10, i % 3 - 1);
        require(count_faults(AWAY, CASES[i / 3][0], CASES[i / 3][1], scale) == 0, "%s at scale %g",
                CASES[i / 3][1], scale);
    }
}

static void finds_what_floats(void **state) {
    (void)state;
    assert_int_equal(count_faults(AWAY, "", "{'kind': 'cube', 'at': [0, 0.02, 0]}", 1), 1);
    expect_fault(0, FAULT_FLOATS, 0, 0.02);
    assert_int_equal(count_faults(AWAY, WALL, "{'kind': 'cube', 'at': [0, 0.5, 0]}", 1), 1);
    expect_fault(0, FAULT_FLOATS, 0, 0.5);
    assert_int_equal(count_faults(AWAY, "", "{'kind': 'cube', 'at': [30, 0, 0]}", 1), 1);
    expect_fault(0, FAULT_FLOATS, 0, INFINITY);
    const char *stack =
        "{'kind': 'cube', 'at': [0, 1, 0], 'row': {'count': 3, 'step': [0, 0.1, 0]}}";
    assert_int_equal(count_faults(AWAY, "", stack, 1), 1);
    expect_fault(0, FAULT_FLOATS, 0, 1);
}

static void finds_what_overlaps(void **state) {
    (void)state;
    assert_int_equal(count_faults(AWAY, "", "{'kind': 'cube', 'at': [0, -0.01, 0]}", 1), 1);
    expect_fault(0, FAULT_IN_SCENERY, 0, 0.01);
    assert_int_equal(count_faults(AWAY, WALL, "{'kind': 'cube', 'at': [0.02, 0, 0]}", 1), 1);
    expect_fault(0, FAULT_IN_SCENERY, 0, 0.02);
    const char *pair = "{'kind': 'cube', 'row': {'count': 2, 'step': [0.07, 0, 0]}}";
    assert_int_equal(count_faults(AWAY, "", pair, 1), 2);
    expect_fault(0, FAULT_IN_PROP, 0, 0.03);
    expect_fault(1, FAULT_IN_PROP, 1, 0.03);
}

static void finds_a_bad_start(void **state) {
    (void)state;
    assert_int_equal(count_faults("0, 0, 0", WALL, "", 1), 1);
    expect_fault(0, FAULT_IN_SCENERY, NO_PROP, 0.075);
    assert_int_equal(count_faults("0, 0, 0", "", "{'kind': 'cube'}", 1), 1);
    expect_fault(0, FAULT_IN_PROP, NO_PROP, 0.1);
    assert_int_equal(count_faults("30, 0, 0", "", "", 1), 1);
    expect_fault(0, FAULT_FLOATS, NO_PROP, INFINITY);
    assert_int_equal(count_faults("0, 1, 0", "", "", 1), 0);
    assert_int_equal(count_faults("0, 0, 0", ", {'box': [1, 0.01, 1]}", "", 1), 0);
}

static void gives_up_on_a_heap_and_says_so(void **state) {
    (void)state;
    int found =
        count_faults(AWAY, "", "{'kind': 'cube', 'row': {'count': 3000, 'step': [0, 0, 0]}}", 1);
    assert_in_range(found, 100, 2900);
    assert_int_equal(found + faults.unchecked, 3000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_rests_is_no_fault_at_any_scale),
        cmocka_unit_test(finds_what_floats),
        cmocka_unit_test(finds_what_overlaps),
        cmocka_unit_test(finds_a_bad_start),
        cmocka_unit_test(gives_up_on_a_heap_and_says_so),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    faults_destroy(&faults);
    return failed;
}
