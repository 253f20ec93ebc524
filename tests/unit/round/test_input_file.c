// korokoro-sim's input file, and --set.
#include "quoted.h"
#include "round/input_file.h"
#include "round/settings.h"
#include "scratch.h"
#include "testing.h"

static Error error;

static bool load(Script *script, const char *text) {
    *script = (Script){0};
    return script_load(script, scratch_write_text("input.json", quoted_json("%s", text)).text,
                       &error);
}

static void values_hold_and_presses_happen_once(void **state) {
    (void)state;
    Script script;
    assert_true(load(&script, "[{'at': 0.5, 'move': [0, 1]}, {'at': 1, 'press': 'dash'},"
                              " {'at': 1, 'press': 'Turn'}, {'at': 2, 'move': [-1, -1]}]"));
    for (int tick = 0; tick < 300; tick++) {
        Input input = script_input(&script, tick);
        assert_int_equal(input.forward, tick < 60 ? 0 : tick < 240 ? 127 : -90);
        assert_int_equal(input.right, tick < 240 ? 0 : -90);
        assert_int_equal(input.buttons, tick == 120 ? INPUT_DASH | INPUT_QUICK_TURN : 0);
    }
    script_destroy(&script);
}

static void a_slow_look_is_not_rounded_away(void **state) {
    (void)state;
    Script script;
    assert_true(load(&script, "{'format': 1, 'inputs': [{'at': 0, 'look': [0.002, -1]},"
                              " {'at': 10, 'look': [0, 0]}]}"));
    int turned = 0, raised = 0;
    for (int tick = 0; tick < 1300; tick++) {
        Input input = script_input(&script, tick);
        turned += input.turn_right;
        raised += input.look_up;
        assert_int_equal(input.buttons, tick < 1200 ? INPUT_LOOKING : 0);
    }
    // A full rate is 150 degrees a second across and 60 up.
    assert_near(turned, 300, 1);
    assert_near(raised, -60000, 1);
    script_destroy(&script);
}

static void refuses_a_bad_file(void **state) {
    (void)state;
    const char *cases[][2] = {
        {"{'at': 0}", "input.json: should be a list of inputs"},
        {"{'format': 2, 'inputs': []}", "format 2 is newer"},
        {"{'format': 2, 'tracks': []}", "format 2 is newer"},
        {"[3]", "[0]: should be an object"},
        {"[{'move': [0, 1]}]", "[0]: \"at\" is missing"},
        {"[{'at': -1}]", "[0].at: -1 is out of range"},
        {"[{'at': 2}, {'at': 1}]", "[1].at: 1 comes after 2: put the entries in time order"},
        {"[{'at': 0, 'move': [0, 2]}]", "[0].move[1]: 2 is out of range: use -1 to 1"},
        {"[{'at': 0, 'look': [0, 0, 0]}]", "[0].look: should be a list of 2 numbers"},
        {"[{'at': 0, 'press': 'jump'}]", "[0].press: \"jump\" is not known: use one of: dash turn"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Script script;
        assert_false(load(&script, cases[i][0]));
        assert_contains(error.text, cases[i][1]);
        script_destroy(&script);
    }
}

static void sets_rules_and_tuning_by_name(void **state) {
    (void)state;
    SimSettings settings = {0};
    assert_true(settings_assign(&settings, "Growth=2.5", &error));
    assert_true(settings_assign(&settings, "speed_scale=2", &error));
    const char *cases[][2] = {
        {"growth", "--set growth: write NAME=NUMBER"}, {"growth=", "write NAME=NUMBER"},
        {"growth=1,5", "write NAME=NUMBER"},           {"grwth=1", "did you mean \"growth\"?"},
        {"growth=nan", "growth cannot be nan"},        {"speed_scale=1e300", "cannot be 1e+300"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        assert_false(settings_assign(&settings, cases[i][0], &error));
        assert_contains(error.text, cases[i][1]);
    }
    assert_true(settings.rules.growth == 2.5 && settings.tuning.speed_scale == 2);
}

// Otherwise a replay could not set again what it was recorded with.
static void every_setting_takes_back_its_own_extremes(void **state) {
    (void)state;
    SimSettings settings = {0};
    for (int i = 0; i < 2 * settings_count(); i++) {
        const Setting *setting = settings_at(i / 2);
        assert_true(settings_set(&settings, setting->name,
                                 i % 2 ? setting->least : setting->greatest, &error));
        assert_true(
            settings_set(&settings, setting->name, settings_get(&settings, setting), &error));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_hold_and_presses_happen_once),
        cmocka_unit_test(a_slow_look_is_not_rounded_away),
        cmocka_unit_test(refuses_a_bad_file),
        cmocka_unit_test(sets_rules_and_tuning_by_name),
        cmocka_unit_test(every_setting_takes_back_its_own_extremes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
