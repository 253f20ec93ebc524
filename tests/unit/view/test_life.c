// Bones and clips on kinds of parts, paths in both level formats, and what the pusher plays.
#include "quoted.h"
#include "staging.h"

#include "level/animation/posture.h"
#include "level/json/movement.h"
#include "level/mesh/mesh.h"
#include "view/world/clips.h"

#define LEVEL_OF(kind, more)                                                                       \
    "{'ball': {}, 'scenery': [" QUOTED_FLOOR "], 'kinds': {'k': {" kind "}}" more "}"
#define PARTS "'parts': [{'box': [1, 1, 1]}]"

static void a_mirrored_limb_bends_with_its_own_side(void **state) {
    (void)state;
    Level *level = quoted_level(LEVEL_OF(
        "'bones': {'arm.L': {'at': [1, 0, 0]}, 'hand.L': {'at': [2, 0, 0], 'parent': 'arm.L'}},"
        "'clips': {'idle': {'turn': {'hand.L': [[0, 0, 90]]}}},"
        "'parts': [{'tube': {'path': [[1, 0, 0], [2, 0, 0], [3, 0, 0]], 'diameter': 0.02},"
        "           'bone': ['arm.L', 'hand.L'], 'mirror': 'x'}]",
        ""));
    const Kind *kind = level->kinds.items;
    Posture posture;
    posture_init(&posture, kind->rig);
    Animator animator = animator_looping(kind->rig, kind->clips, 0);
    posture_update(&posture, &animator, 0.3);
    MeshSet set = {0};
    mesh_add_level(&set, level);
    Bounds posed = bounds_empty();
    int blended = 0;
    const MeshSection *section = &set.sections.items[set.models.items[0].meshes[0].first_section];
    for (int i = 0; i < section->index_count; i++) {
        const MeshVertex *vertex = &set.vertices.items[set.indices.items[section->first_index + i]];
        float bend = vertex->bend / 255.0f;
        Skinning skinning = {{vertex->bones[0], vertex->bones[1]}, {1 - bend, bend}};
        posed = bounds_including(posed, posture_skin_point(&posture, &skinning, vertex->position));
        blended += bend > 0.4f && bend < 0.6f;
    }
    assert_near(posed.min.x, -3, 0.02);
    assert_near(posed.max.x, 2, 0.02);
    assert_near(posed.max.y, 1, 0.02);
    assert_true(blended > 0);
    mesh_set_destroy(&set);
    posture_destroy(&posture);
    level_destroy(level);
}

static void refuses_with_the_place_and_the_remedy(void **state) {
    (void)state;
    static const char *const CASES[][2] = {
        {LEVEL_OF("'bones': {'tail': {}}, 'parts': [{'box': [1, 1, 1], 'bone': 'tale'}]", ""),
         "parts[0].bone: no bone \"tale\" (did you mean \"tail\"?)"},
        {LEVEL_OF("'bones': {'a.L': {}, 'a.R': {}}, " PARTS, ""),
         "there is a bone \"a.R\" already"},
        {LEVEL_OF("'clips': {'walk': {'turn': {'leg': [[0, 0, 0]]}}}, " PARTS, ""),
         "no bone \"leg\""},
        {LEVEL_OF("'bones': {}, 'clips': {'walk': {'move': {'body': []}}}, " PARTS, ""),
         "has 0 keys"},
        {LEVEL_OF("'creature': {'voice': 'roar'}, " PARTS, ""), "squeak"},
        {LEVEL_OF("'parts': [{'sphere': 1, 'water': true}]", ""), "only a box or a cylinder"},
        {LEVEL_OF(PARTS, ", 'props': [{'kind': 'k', 'follow': 'road'}]"),
         "props[0].follow: no path \"road\": define it under \"paths\""},
        {LEVEL_OF(PARTS, ", 'props': [{'kind': 'k', 'wander': 1, 'fixed': true}]"), "cannot move"},
        {LEVEL_OF(PARTS, ", 'paths': {'p': {'through': [[1, 0, 1], [1, 0, 1]]}}"), "one place"},
    };
    for (int i = 0; i < COUNT_OF(CASES); i++)
        assert_contains(quoted_refusal("%s", CASES[i][0]), CASES[i][1]);
}

static void a_scene_places_a_path_and_a_creature(void **state) {
    (void)state;
    staging_box("Floor", v3(20, 1, 20), v3(0, -0.5f, 0), "'extras': {'scenery': 1}");
    int path = glb_node(&staging, GLB_NONE,
                        "'name': 'Line', 'translation': [1, 0, 0], 'extras': {'path': 1, 'loop': "
                        "'no', 'corner': 0}");
    glb_node(&staging, path, "'name': 'P10', 'translation': [4, 0, 3]");
    glb_node(&staging, path, "'name': 'P9', 'translation': [4, 0, 0]");
    glb_node(&staging, path, "'name': 'P1'");
    staging_box("Tram", v3(0.2f, 0.2f, 0.4f), v3(2, 0.1f, -1),
                "'extras': {'follow': 'line', 'speed': '0,5'}");
    staging_box("Pig", v3(0.2f, 0.2f, 0.3f), v3(-2, 0.1f, 0),
                "'extras': {'voice': 'moo', 'wander': 2}");
    const Level *level = staging_level();
    assert_near(circuit_length_m(level->circuits.items), 14, 1e-3);
    assert_vector(level->props.items[0].pose.position, 2, 0.1, 0, 1e-3);
    assert_near(habit_of(level, &level->props.items[0]).speed, 0.5, 0);
    assert_near(habit_of(level, &level->props.items[1]).wander_m, 2, 0);
    assert_int_equal(level->kinds.items[level->props.items[1].kind].creature.voice, VOICE_MOO);
}

static void scatter_keeps_off_a_line(void **state) {
    (void)state;
    Level *level = quoted_level(LEVEL_OF(
        PARTS, ", 'paths': {'p': {'through': [[-9, 0, 5], [9, 0, 5]]}}, 'props': [{'kind': 'k', "
               "'follow': 'p'}],"
               " 'scatter': [{'kind': 'apple', 'count': 200, 'area': [[-9, 4], [9, 6]]}]"));
    SimSettings settings = sim_settings(level);
    Sim *sim = sim_create(level, &settings, &(Error){""});
    require(sim && sim->props.count == 201, "they found no room");
    for (int i = 1; i < sim->props.count; i++)
        assert_true(fabsf(sim->props.items[i].pose.position.z - 5) > 0.5f);
    sim_destroy(sim);
    level_destroy(level);
}

static const char *playing(const Rig *rig, const Sim *sim, const char *set) {
    Animator animator = acting_pusher(rig, sim, sim->balls, 1);
    return rig->clips[animator_clip(&animator, rig_set(rig, set))].name;
}

static void the_pushers_legs_run_on_while_its_torso_flinches(void **state) {
    (void)state;
    Level *cast = level_load_kinds(paths_shared("assets/ball.json").text, &(Error){""});
    require(cast, "assets/ball.json is refused");
    const Rig *rig = cast->kinds.items[cast->kinds.count - 2].rig;
    Level *level = quoted_level("{'ball': {}, 'scenery': [" QUOTED_FLOOR
                                ", {'box': [4, 4, 1], 'at': [0, 0, -2]}]}");
    SimSettings settings = sim_settings(level);
    Sim *sim = sim_create(level, &settings, &(Error){""});
    assert_string_equal(playing(rig, sim, "legs"), "idle");
    TickInput push = {.inputs = {{.forward = 127}}};
    while (sim->tick < SIM_TICK_HZ / 2)
        sim_step(sim, &push);
    assert_string_equal(playing(rig, sim, "torso"), "push");
    while (!sim->balls[0].pusher.flinched && sim->tick < 5 * SIM_TICK_HZ)
        sim_step(sim, &push);
    assert_string_equal(playing(rig, sim, "torso"), "flinch");
    assert_string_equal(playing(rig, sim, "legs"), "run");
    sim_destroy(sim);
    level_destroy(level);
    level_destroy(cast);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mirrored_limb_bends_with_its_own_side),
        cmocka_unit_test(refuses_with_the_place_and_the_remedy),
        cmocka_unit_test(a_scene_places_a_path_and_a_creature),
        cmocka_unit_test(scatter_keeps_off_a_line),
        cmocka_unit_test(the_pushers_legs_run_on_while_its_torso_flinches),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
