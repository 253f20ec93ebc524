// Kinds that come from model files.
#include "level/animation/posture.h"
#include "overhear.h"
#include "quoted.h"
#include "rounds.h"
#include "scratch.h"
#include "sim/props.h"
#include "soup.h"
#include "testing.h"

#define WITH_KIND "{'ball': {}, 'scenery': [" QUOTED_FLOOR "], 'kinds': {'a': {'model': '%s', %s}}}"

static Level *level_of(Path model, const char *keys) {
    return quoted_level(WITH_KIND, model.text, keys);
}

static Path write_box(vec3s size) {
    Glb glb = {0};
    glb_node(&glb, GLB_NONE, "'mesh': %d", glb_box(&glb, size, GLB_NONE));
    return glb_write(&glb, "box.glb");
}

// A cube of 1 m, with one of half that on its right that is mirrored and has a picture.
static Path write_pair(void) {
    Glb glb = {0};
    int picture = glb_picture(&glb, 1, 1, (const uint8_t[]){1, 2, 3, 255});
    int painted =
        glb_material(&glb, "'pbrMetallicRoughness': {'baseColorTexture': {'index': %d}}", picture);
    int big = glb_node(&glb, GLB_NONE, "'name': 'big', 'mesh': %d, 'translation': [0, 5, 0]",
                       glb_box(&glb, v3(1, 1, 1), GLB_NONE));
    glb_node(&glb, big,
             "'name': 'small', 'mesh': %d, 'translation': [1, 0, 0], 'scale': [-0.5, 0.5, 0.5]",
             glb_box(&glb, v3(1, 1, 1), painted));
    return glb_write(&glb, "pair.glb");
}

static void expect_faces_match_normals(const Figurine *figurine) {
    for (int i = 0; i < figurine->index_count; i += 3) {
        ModelVertex at[3];
        for (int corner = 0; corner < 3; corner++)
            at[corner] = figurine->vertices[figurine->indices[i + corner]];
        vec3s front = glms_vec3_cross(glms_vec3_sub(at[1].position, at[0].position),
                                      glms_vec3_sub(at[2].position, at[0].position));
        assert_true(glms_vec3_dot(glms_vec3_normalize(front), at[0].normal) > 0.5f);
    }
}

static void the_keys_choose_and_shape_the_meshes(void **state) {
    (void)state;
    // The pair's hull is the cube and a frustum 0.75 m long, from 1 m square to 0.5.
    static const struct {
        const char *keys;
        vec3s size;
        double volume_m3;
    } CASES[] = {
        {"'name': 'Pair'", {{1.75f, 1, 1}}, 1.4375},
        {"'height': 2", {{3.5f, 2, 2}}, 11.5},
        {"'stretch': [-2, 1, 1]", {{3.5f, 1, 1}}, 2.875},
        {"'stretch': [2, 1, 1], 'rotate': [0, 0, 90], 'height': 7", {{2, 7, 2}}, 23},
        {"'node': 'big', 'alone': true", {{1, 1, 1}}, 1},
        {"'node': 'small', 'volume': 3", {{1, 1, 1}}, 3},
    };
    Path pair = write_pair();
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        Level *level = level_of(pair, CASES[i].keys);
        const Kind *kind = level->kinds.items;
        vec3s size = CASES[i].size;
        assert_vector(bounds_size(kind->bounds), size.x, size.y, size.z, 1e-5);
        assert_near(kind->volume_m3, CASES[i].volume_m3, 1e-4);
        expect_faces_match_normals(kind->figurine);
        level_destroy(level);
    }
}

static void kinds_share_a_file_and_its_pictures(void **state) {
    (void)state;
    Path pair = write_pair();
    Level *level =
        level_of(pair, paths_format("'height': 1}, 'b': {'model': '%s'", pair.text).text);
    assert_int_equal(level->textures.count, 1);
    assert_int_equal(level->textures.items[0].image.rgba[2], 3);
    const FigurineDetail *finest = level->kinds.items[1].figurine->details;
    assert_int_equal(finest->section_count, 2);
    assert_int_equal(finest->sections[0].texture, TEXTURE_NONE);
    assert_int_equal(finest->sections[1].texture, 0);
    level_destroy(level);
}

static void a_level_notices_a_changed_or_missing_model(void **state) {
    (void)state;
    Path path = scratch_write_text("level.json", quoted_json(WITH_KIND, "box.glb", "'height': 1"));
    uint64_t fingerprints[2];
    Error error;
    for (int i = 0; i < 2; i++) {
        write_box(v3(1, 1, 1 + (float)i));
        Level *level = level_load(path.text, &error);
        require(level, "%s", error.text);
        fingerprints[i] = level->fingerprint;
        level_destroy(level);
    }
    assert_int_not_equal(fingerprints[0], fingerprints[1]);

    scratch_write_text("level.json", quoted_json(WITH_KIND, "lost.glb", "'height': 1"));
    LevelSources sources = {0};
    assert_null(level_load_with(path.text, NULL, &sources, &error));
    assert_contains(error.text, "level.json: kinds.a.model: ");
    assert_contains(sources.paths.items[sources.paths.count - 1], "lost.glb");
    level_sources_destroy(&sources);
}

static void a_fine_ball_gets_its_true_volume_few_points_and_coarser_levels(void **state) {
    (void)state;
    Soup soup = {0};
    soup_sphere(&soup, v3(3, 4, 5), 1, 180, 48);
    Error error;
    Level *level = level_load_kinds(soup_write(&soup, "fine-ball.glb").text, &error);
    require(level, "%s", error.text);
    const Kind *kind = level->kinds.items;
    assert_string_equal(kind->name, "Fine ball");
    assert_near(kind->volume_m3, sphere_volume(2), 0.01);
    assert_vector(kind->centre, 3, 4, 5, 1e-3);
    assert_in_range(kind->collider_points, 30, 56);
    const FigurineDetail *details = kind->figurine->details;
    assert_in_range(details[0].sections->index_count / 3, 9000, 9216);
    assert_in_range(details[FIGURINE_DETAIL_LEVELS - 1].sections->index_count / 3, 8, 200);
    level_destroy(level);
}

static void a_flat_model_is_a_hundredth_as_thick_as_it_is_long(void **state) {
    (void)state;
    Soup soup = {0};
    soup_quad(&soup, V3_ZERO, v3(2, 0, 0), v3(0, 0, -1), 3);
    Path sheet = soup_write(&soup, "sheet.glb");
    Level *level = level_of(sheet, "'name': 'Sheet'");
    assert_near(level->kinds.items[0].volume_m3, 2 * 0.02, 1e-5);
    level_destroy(level);
    assert_contains(quoted_refusal(WITH_KIND, sheet.text, "'height': 1"), "is flat");
}

// The middle of a flag's hull is far to one side of its foot.
static void a_flag_stands_on_its_foot_when_it_is_woken(void **state) {
    (void)state;
    Soup soup = {0};
    soup_box(&soup, v3(-0.08f, 2, -0.08f), v3(0.08f, 2.02f, 0.08f));
    soup_box(&soup, v3(0, 2.4f, -0.05f), v3(0.6f, 2.6f, 0.05f));
    Round round =
        round_of(quoted_level("{'ball': {}, 'scenery': [" QUOTED_FLOOR "], 'kinds': {'a': "
                              "{'model': '%s'}}, 'props': [{'kind': 'a', 'at': [3, 0, 0]}]}",
                              soup_write(&soup, "flag.glb").text),
                 1);
    const Prop *flag = round.sim->props.items;
    vec3s home = flag->pose.position;
    assert_near(home.y + round.level->kinds.items[0].bounds.min.y, 0, 1e-6);
    props_put_back(round.sim, 0);
    assert_int_equal(flag->state, PROP_AWAKE);
    for (int tick = 0; tick < 2 * SIM_TICK_HZ; tick++)
        round_step(&round, (Input){0});
    assert_vector(flag->pose.position, home.x, home.y, home.z, 0.005);
    assert_int_equal(flag->state, PROP_DORMANT);
    round_end(&round);
}

static float pushed_m(double mass_kg) {
    Round round =
        round_of(quoted_level("{'ball': {}, 'scenery': [" QUOTED_FLOOR "], 'kinds': {'a': "
                              "{'parts': [{'box': [0.2, 0.2, 0.2]}], 'mass': %g}}, "
                              "'props': [{'kind': 'a', 'at': [0, 0, -0.5]}]}",
                              mass_kg),
                 1);
    for (int tick = 0; tick < 2 * SIM_TICK_HZ; tick++)
        round_step(&round, (Input){.forward = 127});
    float moved_m = -0.5f - round.sim->props.items[0].pose.position.z;
    round_end(&round);
    return moved_m;
}

static void a_heavy_kind_is_harder_to_push(void **state) {
    (void)state;
    assert_true(pushed_m(0.5) > 0.3f);
    assert_true(pushed_m(200) < 0.05f);
}

static void a_size_in_the_wrong_units_gets_a_hint(void **state) {
    (void)state;
    Path mug = write_box(v3(80, 95, 80));
    overhear_start();
    level_destroy(level_of(mug, "'name': 'Mug'"));
    assert_contains(overhear_stop(),
                    "95 m across: if it is in centimetres write \"stretch\": 0.01");
    overhear_start();
    level_destroy(level_of(mug, "'stretch': 0.001"));
    assert_string_equal(overhear_stop(), "");
}

// Cubes on one root, the last of which is called "hand", and which "wave" lifts by 1 m in 1 s.
static Path write_mobile(int cube_count) {
    Glb glb = {0};
    int cube = glb_box(&glb, v3(0.1f, 0.1f, 0.1f), GLB_NONE);
    int root = glb_node(&glb, GLB_NONE, "'name': 'root', 'translation': [0, 0, 9]");
    for (int i = 1; i < cube_count; i++)
        glb_node(&glb, root, "'name': 'cube%d', 'mesh': %d, 'translation': [%f, 0, 0]", i, cube,
                 -0.01 * i);
    int hand = glb_node(&glb, root, "'name': 'hand', 'mesh': %d, 'translation': [1, 0, 0]", cube);
    GlbChannel lift = {
        hand, "translation", (const float[]){0, 1}, (const float[]){1, 0, 0, 1, 1, 0}, 2, NULL};
    glb_clip(&glb, "wave", &lift, 1);
    return glb_write(&glb, "mobile.glb");
}

static void nodes_play_as_bones_even_where_there_are_too_many(void **state) {
    (void)state;
    for (int cube_count = 2; cube_count <= 200; cube_count *= 100) {
        Level *level = level_of(write_mobile(cube_count), "'stretch': [1, 2, 1]");
        const Kind *kind = level->kinds.items;
        const Figurine *figurine = kind->figurine;
        assert_in_range(figurine->rig->joint_count, 2, FIGURINE_MOST_JOINTS);
        Posture posture;
        posture_init(&posture, figurine->rig);
        Animator animator = animator_looping(figurine->rig, figurine->clips, 0);
        posture_update(&posture, &animator, 0.25);
        for (int i = 0; i < figurine->vertex_count; i++) {
            vec3s rest = figurine->vertices[i].position;
            vec3s now =
                posture_skin_point(&posture, &figurine->skinning[i], figurine->bound[i].position);
            assert_vector(now, rest.x, rest.y + (rest.x + kind->centre.x > 0.5f ? 0.5 : 0), rest.z,
                          1e-4);
        }
        posture_destroy(&posture);
        level_destroy(level);
    }
}

static void a_skin_is_measured_as_its_bones_hold_it(void **state) {
    (void)state;
    Glb glb = {0};
    const vec3s corners[] = {v3(0, 0, 0), v3(1, 0, 0), v3(0, 0, 1), v3(0, 1, 0)};
    const Skinning low = {{0}, {1}}, weights[] = {low, low, low, {{0, 1}, {0.5f, 0.5f}}};
    GlbPrimitive tent = {
        corners,           .skinning = weights,
        .vertex_count = 4, .indices = (const uint32_t[]){0, 1, 2, 0, 3, 1, 0, 2, 3, 1, 3, 2},
        .index_count = 12, .material = GLB_NONE};
    int hip = glb_node(&glb, GLB_NONE, "'name': 'hip'");
    int head = glb_node(&glb, hip, "'name': 'head', 'translation': [0, 4, 0]");
    int skin = glb_skin(&glb, (const int[]){hip, head},
                        (const mat4s[]){glms_mat4_identity(), glms_mat4_identity()}, 2);
    glb_node(&glb, GLB_NONE, "'mesh': %d, 'skin': %d", glb_mesh(&glb, &tent, 1), skin);
    Level *level = level_of(glb_write(&glb, "tent.glb"), "'name': 'Tent'");
    assert_near(level->kinds.items[0].volume_m3, 3.0 / 6, 1e-5);
    assert_int_equal(level->kinds.items[0].figurine->rig->joint_count, 2);
    level_destroy(level);
}

static void sets_and_clips_go_by_name(void **state) {
    (void)state;
    Path mobile = write_mobile(2);
    Level *level =
        level_of(mobile, "'sets': {'arm': ['hand']}, 'clip': {'body': 'none', 'arm': 'Wave'}");
    const Figurine *figurine = level->kinds.items[0].figurine;
    assert_string_equal(figurine->rig->bones[figurine->rig->sets[0].roots[0]].name, "hand");
    assert_int_equal(figurine->clips[0], FIGURINE_NO_CLIP);
    assert_int_equal(figurine->clips[1], 0);
    level_destroy(level);
    level = level_of(mobile, "'node': 'cube1'");
    assert_null(level->kinds.items[0].figurine->rig);
    level_destroy(level);

    static const char *const FAULTS[][2] = {
        {"'clip': 'wav'", "(did you mean \"wave\"?)"},
        {"'sets': {'arm': ['hnd']}", "(did you mean \"hand\"?)"},
        {"'sets': {'arm': ['hand']}, 'clip': {'arms': 'wave'}", "(did you mean \"arm\"?)"},
        {"'sets': {'a': 'hand', 'b': 'hand', 'c': 'hand', 'd': 'hand', 'e': 'hand', 'f': 'hand', "
         "'g': 'hand', 'h': 'hand', 'i': 'hand'}",
         "sets.i: is over the limit of 8 sets"},
        {"'node': 'rot'", "(did you mean \"root\"?)"},
        {"'node': 'root', 'alone': true", "has no triangles in that node"},
        {"'stretch': [1, 0, 1]", "kinds.a.stretch: a stretch of 0"},
    };
    for (int i = 0; i < COUNT_OF(FAULTS); i++)
        assert_contains(quoted_refusal(WITH_KIND, mobile.text, FAULTS[i][0]), FAULTS[i][1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_keys_choose_and_shape_the_meshes),
        cmocka_unit_test(kinds_share_a_file_and_its_pictures),
        cmocka_unit_test(a_level_notices_a_changed_or_missing_model),
        cmocka_unit_test(a_fine_ball_gets_its_true_volume_few_points_and_coarser_levels),
        cmocka_unit_test(a_flat_model_is_a_hundredth_as_thick_as_it_is_long),
        cmocka_unit_test(a_flag_stands_on_its_foot_when_it_is_woken),
        cmocka_unit_test(a_heavy_kind_is_harder_to_push),
        cmocka_unit_test(a_size_in_the_wrong_units_gets_a_hint),
        cmocka_unit_test(nodes_play_as_bones_even_where_there_are_too_many),
        cmocka_unit_test(a_skin_is_measured_as_its_bones_hold_it),
        cmocka_unit_test(sets_and_clips_go_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
