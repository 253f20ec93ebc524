// A round that is saved, and taken up again.
#include "quoted.h"
#include "round/round.h"
#include "round/saved_round.h"
#include "scratch.h"
#include "sim/props.h"
#include "testing.h"

#define PANTRY SOURCE_ROOT "/tests/unit/samples/saved-round.level.json"
#define SAMPLE SOURCE_ROOT "/tests/unit/samples/saved-round-1.json"

static Error error;

static bool try_open(Round *round, const char *level, const char *saved) {
    return round_open(round, &(RoundOptions){.level = level, .seed = -1, .resume = saved}, &error);
}

static void resume(Round *round, const char *level, const char *saved) {
    require(try_open(round, level, saved), "%s", error.text);
}

static void assert_alike(const Sim *left, const Sim *resumed) {
    const Ball *was = left->balls, *is = resumed->balls;
    assert_int_equal(resumed->tick, left->tick);
    assert_near(is->diameter_m, was->diameter_m, 1e-6);
    assert_true(glms_vec3_distance(is->pose.position, was->pose.position) < was->diameter_m / 10);
    assert_int_equal(is->picked_count, was->picked_count);
    assert_int_equal(is->rungs_reached, was->rungs_reached);
    assert_int_equal(heap_rider_count(&is->heap), heap_rider_count(&was->heap));
    assert_int_equal(resumed->goal_left, left->goal_left);
    for (int i = 0; i < left->props.count; i++) {
        const Prop *prop = &left->props.items[i], *again = &resumed->props.items[i];
        assert_int_equal(again->state == PROP_STUCK, prop->state == PROP_STUCK);
        if (prop->state == PROP_STUCK)
            assert_int_equal(again->stuck_before, prop->stuck_before);
        else if (prop->disturbed && !prop->rover && !props_hinge(left, i))
            assert_true(glms_vec3_distance(again->pose.position, prop->pose.position) < 1e-5f);
    }
}

static void a_round_of_the_bots_comes_back_whole_and_can_be_won(void **state) {
    (void)state;
    static Round played, resumed;
    RoundOptions options = {.level = "desk", .seed = -1, .skill = "casual"};
    require(round_open(&played, &options, &error), "%s", error.text);
    while (played.sim->balls[0].picked_count < HEAP_RIDERS + 20 && !round_has_ended(&played))
        round_step(&played, (Input){0});
    assert_false(round_has_ended(&played));
    FileData data = saved_round_write(played.sim);
    Path path = scratch_write("desk.json", data.bytes, data.size);
    free(data.bytes);
    options.resume = path.text;
    require(round_open(&resumed, &options, &error), "%s", error.text);
    assert_alike(played.sim, resumed.sim);
    while (!round_has_ended(&resumed))
        round_step(&resumed, (Input){0});
    assert_int_equal(resumed.sim->outcome, OUTCOME_WON);
    assert_true(round_close(&played, &error) && round_close(&resumed, &error));
}

static void format_1_opens_whole(void **state) {
    (void)state;
    static Round round;
    resume(&round, PANTRY, SAMPLE);
    const Sim *sim = round.sim;
    assert_int_equal(sim->tick, 6 * SIM_TICK_HZ);
    assert_int_equal(sim->balls[0].picked_count, 5);
    assert_int_equal(heap_rider_count(&sim->balls[0].heap), 5);
    assert_near(sim->balls[0].volume_m3, sphere_volume(0.25) + 5 * 4 * pow(0.06, 3), 1e-7);
    assert_true(sim->props.items[5].pose.position.z < -2.05f);
    assert_int_equal(sim->props.items[6].state, PROP_DORMANT);
    assert_true(round_close(&round, &error));
}

static void in_an_edited_level_the_ball_keeps_its_size_and_finds_room(void **state) {
    (void)state;
    static Round first, round;
    resume(&first, PANTRY, SAMPLE);
    vec3s was = first.sim->balls[0].pose.position;
    Path level = scratch_write_text(
        "edited.json",
        quoted_json("{'name': 'Pantry', 'ball': {}, 'rules': {'goal_diameter': 2},"
                    " 'kinds': {'cube': {'parts': [{'box': [0.06, 0.06, 0.06]}]}},"
                    " 'scenery': [" QUOTED_FLOOR ", {'box': [1, 1, 1], 'at': [%g, 0.5, %g]}],"
                    " 'props': [{'kind': 'apple', 'at': [5, 0, 5]},"
                    "  {'kind': 'cube', 'at': [5, 0, 0], 'row': {'count': 3, 'step': [1, 0, 0]}}]}",
                    was.x, was.z));
    resume(&round, level.text, SAMPLE);
    const Ball *ball = round.sim->balls;
    assert_near(ball->diameter_m, first.sim->balls[0].diameter_m, 1e-9);
    assert_int_equal(ball->picked_count, 3);
    assert_int_equal(round.sim->props.items[0].state, PROP_DORMANT);
    assert_true(glms_vec3_distance(ball->pose.position, was) > 0.5f);
    assert_true(round_close(&first, &error) && round_close(&round, &error));
}

static void a_wrong_file_is_refused_with_its_place(void **state) {
    (void)state;
    static const char *const CASES[][2] = {
        {"{'ball': {}}", "this is not a saved round"},
        {"{'format': 2, 'tick': 1, 'taken': []}", "format"},
        {"{'level': 'Attic', 'tick': 1, 'taken': []}", "is of \"Attic\", not of \"Pantry\""},
        {"{'tick': 1, 'taken': [], 'ball': {'at': [0, 1, 0]}}", "diameter"},
        {"{'tick': 1, 'ball': {'at': [0, 1, 0], 'diameter': 1}, 'props': [['cube', 2]],"
         " 'taken': [2]}",
         "taken[0]"}};
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        static Round round;
        Path path = scratch_write_text("wrong.json", quoted_json("%s", CASES[i][0]));
        assert_false(try_open(&round, PANTRY, path.text));
        assert_contains(error.text, "wrong.json");
        assert_contains(error.text, CASES[i][1]);
        round_close(&round, &error);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_round_of_the_bots_comes_back_whole_and_can_be_won),
        cmocka_unit_test(format_1_opens_whole),
        cmocka_unit_test(in_an_edited_level_the_ball_keeps_its_size_and_finds_room),
        cmocka_unit_test(a_wrong_file_is_refused_with_its_place)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
