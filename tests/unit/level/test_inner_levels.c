// Levels inside levels, and scenery that becomes a prop.
#include "quoted.h"
#include "scratch.h"
#include "sim/sim.h"
#include "testing.h"

#define SHELF                                                                                      \
    "{'name': 'Shelf', 'ball': {'diameter': 0.05}, 'rules': {'growth': 9},"                        \
    " 'kinds': {'cube': {'parts': [{'box': [0.1, 0.1, 0.1]}]}},"                                   \
    " 'scenery': [{'box': [2, 1, 4], 'at': [0, -0.5, 0]}],"                                        \
    " 'props': [{'kind': 'cube', 'at': [0, 0, -1]}],"                                              \
    " 'scatter': [{'kind': 'cube', 'count': 20, 'area': [[-3, -3], [3, 3]]}]}"

static Level *load_round_shelf(const char *own) {
    scratch_write_text("shelf.json", quoted_json(SHELF));
    Path path = scratch_write_text(
        "own.json", quoted_json("{'ball': {}, 'scenery': [" QUOTED_FLOOR "], %s}", own));
    Error error;
    Level *level = level_load(path.text, &error);
    require(level, "%s", error.text);
    return level;
}

static void it_is_moved_and_turned_and_leaves_its_rules_behind(void **state) {
    (void)state;
    Level *level = load_round_shelf(
        "'kinds': {'cube': {'parts': [{'box': [1, 1, 1]}]}}, 'props': [{'kind': 'cube'}],"
        "'levels': [{'level': 'shelf.json', 'at': [5, 1, 0], 'heading': 90}]");
    assert_string_equal(level->name, "own");
    assert_true(level->rules.growth == 1 && level->ball.diameter_m == 0.25);
    assert_int_equal(level_prop_count(level), 22);
    assert_vector(level->props.items[0].pose.position, 4, 1.05, 0, 1e-5);
    assert_near(level->kinds.items[level->props.items[0].kind].volume_m3, 0.001, 1e-9);
    assert_near(level->kinds.items[level->props.items[1].kind].volume_m3, 1, 1e-6);
    level_destroy(level);
}

static void its_scatter_stays_on_its_own_scenery(void **state) {
    (void)state;
    Level *level =
        load_round_shelf("'levels': [{'level': 'shelf.json', 'at': [5, 1, 0], 'heading': 90}]");
    SimSettings settings = sim_settings(level);
    Error error;
    Sim *sim = sim_create(level, &settings, &error);
    require(sim, "%s", error.text);
    assert_int_equal(sim->props.count, 21);
    LIST_EACH (prop, sim->props) {
        assert_near(prop->pose.position.x, 5, 2);
        assert_near(prop->pose.position.y, 1.05, 0.002);
        assert_near(prop->pose.position.z, 0, 1);
    }
    sim_destroy(sim);
    level_destroy(level);
}

static void what_it_becomes_is_one_fixed_prop_as_big_as_its_scenery(void **state) {
    (void)state;
    Level *level = load_round_shelf(
        "'levels': [{'level': 'shelf.json', 'at': [5, 1, 0], 'becomes': {'name': 'Rack'}}]");
    const Placement *whole = &level->props.items[1];
    assert_true(whole->fixed);
    assert_vector(whole->pose.position, 5, 0.5, 0, 1e-5);
    assert_string_equal(level->kinds.items[whole->kind].plural, "Racks");
    assert_near(level->kinds.items[whole->kind].volume_m3, 8, 1e-4);
    level_destroy(level);
}

static void a_level_that_holds_itself_is_refused(void **state) {
    (void)state;
    Path path = scratch_write_text("loop.json",
                                   quoted_json("{'ball': {}, 'levels': [{'level': 'loop.json'}]}"));
    Error error;
    assert_null(level_load(path.text, &error));
    assert_contains(error.text, "loop.json: levels[0]: levels are nested over the limit of 8");
}

static void mistakes_are_named_with_their_place(void **state) {
    (void)state;
    static const char *const CASES[][2] = {
        {"'levels': ['desk']", "levels[0]: should be an object"},
        {"'levels': [{'level': 'dsek'}]", "levels[0].level"},
        {"'levels': [{'level': {}, 'becomes': {'name': 'Air'}}]", "no scenery here to become"},
        {"'rules': {'stick_ratio_from': [[1, 0.01], [1.5, 0.01]]}", "[1]: comes too soon"},
        {"'rules': {'stick_ratio_from': [[1, 0.0001]]}", "[0]: falls too fast"},
        {"'indoors': {'at': [0, 0, 0]}", "indoors"}};
    for (int i = 0; i < COUNT_OF(CASES); i++)
        assert_contains(quoted_refusal("{'ball': {}, %s}", CASES[i][0]), CASES[i][1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_is_moved_and_turned_and_leaves_its_rules_behind),
        cmocka_unit_test(its_scatter_stays_on_its_own_scenery),
        cmocka_unit_test(what_it_becomes_is_one_fixed_prop_as_big_as_its_scenery),
        cmocka_unit_test(a_level_that_holds_itself_is_refused),
        cmocka_unit_test(mistakes_are_named_with_their_place)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
