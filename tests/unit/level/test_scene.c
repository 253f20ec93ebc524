// A glTF scene as a level: what its objects and their custom properties become.
#include "level/json/movement.h"
#include "quoted.h"
#include "scratch.h"
#include "staging.h"

#define QUARTER_TURN "0.70710678"

static const float MM = 0.001f;

static void add_floor(void) {
    staging_box("Floor", v3(20, 1, 20), v3(0, -0.5f, 0), "'extras': {'scenery': 1}");
}

static void add_empty(const char *name, const char *extras) {
    glb_node(&staging, GLB_NONE, "'name': '%s', 'extras': {%s}", name, extras);
}

// With nothing left to guess.
static void add_frame(const char *more_rules) {
    add_floor();
    add_empty("Start", "'diameter': 0.25");
    add_empty("Rules", paths_format("'stick_ratio': 0.1, 'growth': 2, %s", more_rules).text);
}

static const Kind *kind_of(const Level *level, int prop) {
    require(prop < level->props.count, "there are only %d props", level->props.count);
    return &level->kinds.items[level->props.items[prop].kind];
}

static void reads_the_start_the_rules_and_a_prop(void **state) {
    (void)state;
    add_floor();
    glb_node(&staging, GLB_NONE,
             "'name': 'START.001', 'translation': [1, 0, 2], 'extras': {'Diameter': '0,3'},"
             "'rotation': [0, " QUARTER_TURN ", 0, " QUARTER_TURN "]");
    add_empty("Empty", "'Role': 'Rules', 'name': 'Café', 'Stick Ratio': ' 0.05 ', 'growth.001': 3,"
                       "'goal-diameter': '1e0', 'SECONDS': 90, 'sky': [1, 0.2140, 0, 1]");
    staging_box("tea_tin.004", v3(0.1f, 0.2f, 0.3f), v3(2, 0.1f, 3),
                "'extras': {'prop': 1.0, 'volume': '0.002', 'mass': 3, 'fixed': 'Yes'}");
    const Level *level = staging_level();
    assert_string_equal(staging_log(), "");
    assert_string_equal(level->name, "Café");
    assert_vector(level->ball.at, 1, 0, 2, MM);
    assert_near(level->ball.heading_rad, GLM_PI / 2, 1e-4);
    assert_near(level->ball.diameter_m, 0.3, 0);
    assert_memory_equal(
        &level->rules,
        (&(Rules){.stick_ratio = 0.05, .growth = 3, .goal_diameter_m = 1, .seconds = 90}),
        offsetof(Rules, keep_rolling));
    assert_memory_equal(&level->sky, (&(Color){255, 127, 0, 255}), sizeof(Color));
    assert_string_equal(kind_of(level, 0)->name, "Tea tin");
    assert_near(kind_of(level, 0)->volume_m3, 0.002, 0);
    assert_near(kind_of(level, 0)->mass_kg, 3, 0);
    assert_true(level->props.items[0].fixed);
    assert_int_equal(level->scenery.count, 1);
}

// A box of 1 by 2 by 3 tenths, 1 along X in a frame that is scaled by 2, turned and moved.
static void leaves_each_object_where_blender_shows_it(void **state) {
    (void)state;
    const struct {
        const char *transform;
        float centre[3], size[3];
    } cases[] = {
        {"'scale': [2, 2, 2]", {2, 5, 0}, {0.2f, 0.4f, 0.6f}},
        {"'scale': [-2, 2, 4]", {-2, 5, 0}, {0.2f, 0.4f, 1.2f}},
        {"'scale': [2, -2, 2], 'rotation': [0, 1, 0, 0]", {-2, 5, 0}, {0.2f, 0.4f, 0.6f}},
        {"'scale': [2, 2, 2], 'rotation': [0, 0, " QUARTER_TURN ", " QUARTER_TURN "]",
         {0, 7, 0},
         {0.4f, 0.2f, 0.6f}},
        {"'scale': [2, 2, 2], 'rotation': [0.5, 0.5, 0.5, 0.5]", {0, 7, 0}, {0.6f, 0.2f, 0.4f}},
        {"'scale': [2, 2, 2], 'rotation': [" QUARTER_TURN ", 0, " QUARTER_TURN ", 0]",
         {0, 5, 2},
         {0.6f, 0.4f, 0.2f}},
    };
    add_frame("'goal_kinds': 'all'");
    int box = glb_box(&staging, v3(0.1f, 0.2f, 0.3f), GLB_NONE);
    for (int i = 0; i < 2 * COUNT_OF(cases); i++) {
        // The prop is first the frame with the box in it, and then the box itself.
        const char *marks[] = {"'extras': {'prop': 1}", "'extras': {}"};
        int frame = glb_node(&staging, GLB_NONE, "'translation': [0, 5, 0], %s, %s",
                             cases[i / 2].transform, marks[i % 2]);
        glb_node(&staging, frame, "'mesh': %d, 'translation': [1, 0, 0], %s", box,
                 marks[1 - i % 2]);
    }
    const Level *level = staging_level();
    assert_int_equal(level->props.count, 2 * COUNT_OF(cases));
    for (int i = 0; i < level->props.count; i++) {
        Bounds bounds = staging_bounds(level, level->props.items[i]);
        const float *centre = cases[i / 2].centre, *size = cases[i / 2].size;
        assert_vector(bounds_centre(bounds), centre[0], centre[1], centre[2], MM);
        assert_vector(bounds_size(bounds), size[0], size[1], size[2], MM);
    }
}

static void linked_copies_share_a_kind_and_what_one_is_told(void **state) {
    (void)state;
    add_frame("'goal_kinds': 'coin'");
    int coin = glb_box(&staging, v3(0.1f, 0.1f, 0.1f), GLB_NONE);
    const char *copies[] = {
        "'name': 'Coin'",
        "'name': 'Coin.001', 'rotation': [0, 0.6, 0, 0.8], 'extras': {'prop': 1, 'plural': 'Cash'}",
        "'name': 'Penny', 'extras': {'fixed': 1}",
        "'name': 'Coin.002', 'scale': [2, 2, 2], 'extras': {'prop': 1}",
        "'name': 'Coin.003', 'extras': {'plural': 'Change'}",
    };
    for (int i = 0; i < COUNT_OF(copies); i++)
        glb_node(&staging, GLB_NONE, "'mesh': %d, %s", coin, copies[i]);
    const Level *level = staging_level();
    assert_ptr_equal(kind_of(level, 0), kind_of(level, 1));
    assert_ptr_equal(kind_of(level, 0), kind_of(level, 2));
    assert_string_equal(kind_of(level, 0)->plural, "Cash");
    assert_false(level->props.items[0].fixed);
    assert_string_equal(kind_of(level, 3)->name, "Coin");
    assert_near(kind_of(level, 3)->volume_m3, 0.008, 1e-6);
    assert_string_equal(kind_of(level, 4)->plural, "Change");
    assert_int_equal(level->goal_kinds.count, 3);
}

static void a_prop_takes_its_children_unless_one_has_a_role(void **state) {
    (void)state;
    add_frame("'goal_kinds': ''");
    int box = glb_box(&staging, v3(0.1f, 0.1f, 0.1f), GLB_NONE);
    int snowman = staging_box("Snowman", v3(0.2f, 0.2f, 0.2f), V3_ZERO, "'extras': {'prop': 1}");
    glb_node(&staging, snowman, "'name': 'Head', 'mesh': %d, 'translation': [0, 0.15, 0]", box);
    int table = staging_box("Table", v3(1, 1, 1), V3_ZERO, "'extras': {'prop': 0}");
    int cup = glb_box(&staging, v3(0.05f, 0.05f, 0.05f), GLB_NONE);
    glb_node(&staging, table, "'name': 'Cup', 'mesh': %d, 'extras': {'role': 'prop'}", cup);
    glb_node(&staging, table, "'name': 'Leg', 'mesh': %d", cup);
    int notes = glb_node(&staging, GLB_NONE, "'name': 'Notes', 'extras': {'ignore': true}");
    glb_node(&staging, notes, "'mesh': %d, 'extras': {'prop': 1}", box);
    const Level *level = staging_level();
    assert_int_equal(level->props.count, 2);
    assert_near(bounds_size(kind_of(level, 0)->bounds).y, 0.3, MM);
    assert_string_equal(kind_of(level, 1)->name, "Cup");
    assert_int_equal(level->scenery.count, 3);
}

static void empties_place_and_scatter_kinds_along_blenders_axes(void **state) {
    (void)state;
    add_frame("'goal_diameter': 1");
    glb_node(&staging, GLB_NONE,
             "'translation': [1, 0, 2], 'extras': {'kind': 'Die.001, acorn', 'row_count': '2',"
             "'row_step': '(0.1, 0.2, 0.3)'}");
    add_empty("Bed",
              "'kind': 'sofa', 'scenery': 1, 'grid_count': [1, 2, 1], 'grid_step': [0, 3, 0]");
    staging_box("Acorn.007", v3(0.1f, 0.1f, 0.1f), v3(9, 9, 9), "'extras': {'template': 1}");
    glb_node(&staging, GLB_NONE,
             "'name': 'Scatter nuts', 'translation': [1, 0.5, -2], 'scale': [2, 1, 3],"
             "'extras': {'kind': 'Acorn.007', 'count': 20.0, 'rotate': [0, 90, 0]}");
    staging_box("Patch", v3(2, 0, 4), v3(5, 0, 0), "'extras': {'kind': 'die', 'count': '7'}");
    const Level *level = staging_level();
    assert_string_equal(staging_log(), "");
    assert_int_equal(level->props.count, 2);
    assert_string_equal(kind_of(level, 0)->id, "die");
    assert_vector(level->props.items[1].pose.position, 1.1, 0.35, 1.8, MM);
    assert_int_equal(level->scenery.count, 3);
    assert_near(level->scenery.items[2].pose.position.z - level->scenery.items[1].pose.position.z,
                3, MM);

    const Scatter *nuts = &level->scatters.items[0], *dice = &level->scatters.items[1];
    assert_int_equal(nuts->kind, level->props.items[1].kind);
    assert_int_equal(nuts->count, 20);
    assert_vector(v3(nuts->min.x, nuts->y, nuts->min.y), -1, 0.5, -5, MM);
    assert_vector(v3(nuts->max.x, 0, nuts->max.y), 3, 0, 1, MM);
    assert_vector(glms_quat_rotatev(nuts->rotation, V3_UP), 1, 0, 0, MM); // Blender's Z goes to X
    assert_vector(v3(dice->min.x, dice->count, dice->max.y), 4, 7, 2, MM);
}

static void json_says_whatever_has_no_property(void **state) {
    (void)state;
    add_frame("'json': '\\'Rules\\': {\\'seconds\\': 5}, // no braces\\n"
              "\\'kinds\\': {\\'bead\\': {\\'parts\\': [{\\'sphere\\': 0.1}]}},"
              "\\'props\\': [{\\'kind\\': \\'bead\\'}]', 'goal_kinds': 'bead'");
    staging_box("Can", v3(0.1f, 0.1f, 0.1f), V3_ZERO,
                "'extras': {'prop': 1, 'kind_json': {'height': 0.2}, 'json': {'pyramid': "
                "{'layers': 2, 'step': [0.2, 0.2, 0]}}}");
    const Level *level = staging_level();
    assert_near(level->rules.seconds + level->rules.growth, 5 + 2, 0);
    assert_int_equal(level->props.count, 4);
    assert_near(kind_of(level, 2)->volume_m3, 0.008, 1e-6);
    assert_string_equal(kind_of(level, 3)->id, "bead");
}

static void a_scene_can_be_a_base_and_have_one(void **state) {
    (void)state;
    scratch_write_text("under/ground.json",
                       quoted_json("{'ball': {'at': [3, 0, 0]}, 'scenery': [" QUOTED_FLOOR "]}"));
    add_empty("Rules", "'base': '..\\\\under\\\\ground.json', 'growth': 7");
    staging_box("Gem", v3(0.1f, 0.1f, 0.1f), v3(0, 0.05f, 0), "'extras': {'prop': 1}");
    glb_write(&staging, "scène/gems.gltf");
    const Level *level = staging_load(scratch_write_text(
        "top.json", quoted_json("{'base': 'scène/gems.gltf', 'props': [{'kind': 'gem'}]}")));
    assert_string_equal(staging_log(), "");
    assert_vector(level->ball.at, 3, 0, 0, 0);
    assert_near(level->rules.growth + level->rules.stick_ratio, 7.0064, 1e-9);
    assert_ptr_equal(kind_of(level, 0), kind_of(level, 1));
    assert_int_equal(level->scenery.count, 1);
}

static void warns_once_of_a_slip_and_never_of_an_addon(void **state) {
    (void)state;
    add_frame("'goal_kinds': 'all'");
    for (int i = 0; i < 2; i++)
        staging_box(i ? "Cup.001" : "Cup", v3(0.1f, 0.1f, 0.1f), V3_ZERO,
                    "'extras': {'prop': 1, 'Volme': 1, 'weight': 2, 'hops': {'status': 1},"
                    "'_id': 3, 'acme_lod': 1, 'BIMStatus': 'x', 'AcmeLod': 2, 'start': {'x': 1}}");
    staging_box("Mug", v3(0.1f, 0.1f, 0.1f), V3_ZERO, "'extras': {'prop': 1, 'growth': 2}");
    staging_level();
    const char *expected[] = {
        "object \"Cup\": Volme: unknown property, ignored (did you mean \"volume\"?)\n",
        "object \"Cup\": weight: unknown property",
        "object \"Mug\": growth: ignored here: it belongs on the rules\n",
    };
    int lines = 0;
    for (const char *c = staging_log(); *c; c++)
        lines += *c == '\n';
    for (int i = 0; i < COUNT_OF(expected); i++)
        assert_contains(staging_log(), expected[i]);
    require(lines == COUNT_OF(expected), "%s", staging_log());
}

static void names_the_object_and_the_property_at_fault(void **state) {
    (void)state;
    const struct {
        bool has_mesh;
        const char *extras, *expected;
    } cases[] = {
        {true, "'volume': 'big'", "volume: should be a number, not \"big\""},
        {true, "'mass': '1,500'", "mass: should be a number, not \"1,500\""},
        {true, "'volume': -1", "volume: -1 is out of range"},
        {true, "'prop': 'maybe'", "prop: should be true or false"},
        {true, "'prop': 1, 'scenery': 1", "scenery: the object has another role as well"},
        {true, "'role': 'porp'", "role: \"porp\" is not known: use one of: prop"},
        {true, "'mass': 1, 'Mass.001': 2", "mass is given twice"},
        {true, "'prop': 1, 'json': '{\\'a\\' 1}'", "json: line 1: "},
        {false, "'kind': 'aple'", "kind: no kind \"aple\" (did you mean \"apple\"?)"},
        {false, "'kind': 'die', 'row_count': 2, 'row_step': '1, 2'",
         "row.step: should be a list of 3"},
        {false, "'scatter': 1, 'kind': 'die'", "\"count\" is missing"},
        {false, "'growth': 1, 'goal_kinds': 'Floor'", "goal_kinds[0]: no prop is a \"Floor\""},
        {false, "'rules': 1, 'sky': 'bleu'", "sky: no colour \"bleu\""},
        {false, "'rules': 1, 'format': 2", "format: format 2 is newer"},
        {false, "'start': 1", "object \"Start\" is the start as well: keep one"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        add_floor();
        add_empty("Start", "");
        if (cases[i].has_mesh)
            staging_box("It.001", v3(1, 1, 1), V3_ZERO,
                        paths_format("'extras': {%s}", cases[i].extras).text);
        else
            add_empty("It.001", cases[i].extras);
        assert_contains(staging_refusal(),
                        paths_format("object \"It.001\": %s", cases[i].expected).text);
    }
    add_empty("Camera", "");
    assert_contains(staging_refusal(), "the scene has nothing to play in");
}

static void properties_make_terrain_toys_and_areas(void **state) {
    (void)state;
    add_frame("'goal_diameter': 1, 'terrain': {'size': [40, 40], 'at': [0, 0, 40], 'hills': "
              "[{'at': [0, 0], 'radius': 8, 'height': 2}]}");
    staging_box("Belt", v3(1, 0.1f, 4), v3(3, 0, 0),
                "'extras': {'scenery': 1, 'conveyor': '0, 2, 0', 'friction': 0.5, 'bounce': 0.25}");
    staging_box("Gate", v3(1, 1, 0.1f), v3(5, 0.5f, 0),
                "'extras': {'scenery': 1, 'opens_at': 0.6}");
    staging_box("Door", v3(1, 2, 0.1f), v3(7, 1, 0),
                "'extras': {'prop': 1, 'hinge_at': '-0.5, 0, 0', 'hinge_axis': 'Z'}");
    glb_node(&staging, GLB_NONE,
             "'name': 'Fruit', 'translation': [0, 0, 40], 'extras': {'kind': 'apple', 'scale': 3, "
             "'on_ground': 1}");
    add_empty("Scatter", "'kind': 'apple, pear', 'count': 4, 'round': 1");
    add_empty("Pond", "'keep_out': 1");
    const Level *level = staging_level();
    assert_string_equal(staging_log(), "");
    const Hinge *hinge = habit_hinge(level, &level->props.items[0]);
    require(hinge, "the door has no hinge");
    assert_vector(hinge->axis, 0, 1, 0, MM);
    assert_vector(hinge->at, -0.5, 0, 0, MM);
    assert_near(level->props.items[1].pose.position.y, 2.12, 0.04);
    int belts = 0, gates = 0;
    LIST_EACH (piece, level->scenery) {
        const Kind *kind = &level->kinds.items[piece->kind];
        belts += surface_is_same(kind->surface, (SurfaceTraits){0.5f, 0.25f, 0, v3(0, 0, -2)});
        gates += fabs(kind->feature.opens_at_m - 0.6) < MM;
    }
    assert_int_equal(belts, 1);
    assert_int_equal(gates, 1);
    assert_int_equal(level->scatters.count, 2);
    assert_true(level->scatters.items[0].within && !level->scatters.items[0].within->corners);
    assert_int_equal(level->scatters.items[1].keep_out_count, 1);
}

static void no_plural_is_guessed_for_an_objects_own_name(void **state) {
    (void)state;
    add_frame("'goal_diameter': 1");
    staging_box("headphones", v3(1, 1, 1), v3(2, 0.5f, 0), "'extras': {'prop': 1}");
    staging_box("Goose", v3(1, 2, 1), v3(4, 1, 0), "'extras': {'prop': 1, 'plural': 'Geese'}");
    staging_box("Cube", v3(1, 3, 1), v3(6, 1.5f, 0), "'extras': {'prop': 1, 'name': 'Box'}");
    const Level *level = staging_level();
    assert_string_equal(kind_of(level, 0)->plural, "Headphones");
    assert_string_equal(kind_of(level, 1)->plural, "Geese");
    assert_string_equal(kind_of(level, 2)->plural, "Boxes");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_plural_is_guessed_for_an_objects_own_name),

        cmocka_unit_test(properties_make_terrain_toys_and_areas),

        cmocka_unit_test(reads_the_start_the_rules_and_a_prop),
        cmocka_unit_test(leaves_each_object_where_blender_shows_it),
        cmocka_unit_test(linked_copies_share_a_kind_and_what_one_is_told),
        cmocka_unit_test(a_prop_takes_its_children_unless_one_has_a_role),
        cmocka_unit_test(empties_place_and_scatter_kinds_along_blenders_axes),
        cmocka_unit_test(json_says_whatever_has_no_property),
        cmocka_unit_test(a_scene_can_be_a_base_and_have_one),
        cmocka_unit_test(warns_once_of_a_slip_and_never_of_an_addon),
        cmocka_unit_test(names_the_object_and_the_property_at_fault),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
