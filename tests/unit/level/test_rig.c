// Clips, fades, sets and turned bones, against values worked out by hand. See cylinder.h.
#include "cylinder.h"
#include "glb.h"
#include "level/animation/clip.h"
#include "level/animation/posture.h"
#include "level/level.h"
#include "scratch.h"
#include "testing.h"

static const double EXACT = 2e-5;

static Figurine cylinder;
static Posture posture;
static Animator animator;

static int set_up(void **state) {
    (void)state;
    cylinder = cylinder_figurine();
    posture_init(&posture, cylinder.rig);
    animator = (Animator){0};
    return 0;
}

static int tear_down(void **state) {
    (void)state;
    posture_destroy(&posture);
    return 0;
}

static void play(int set, Cue cue, double now_s) {
    animator_play(&animator, set, cue, now_s);
}

static vec3s bone_at(int bone, double now_s) {
    posture_update(&posture, &animator, now_s);
    return glms_vec3(posture.bones[bone].col[3]);
}

// Where the vertex that rests at `rest` is, both taken from `origin` in the kind's frame.
static vec3s moved(const Figurine *figurine, vec3s origin, vec3s rest) {
    for (int i = 0; i < figurine->vertex_count; i++) {
        if (glms_vec3_distance(figurine->vertices[i].position, glms_vec3_add(origin, rest)) < 1e-4f)
            return glms_vec3_sub(
                posture_skin_point(&posture, &figurine->skinning[i], figurine->bound[i].position),
                origin);
    }
    fail_msg("no vertex at %g, %g, %g", rest.x, rest.y, rest.z);
    return rest;
}

// Turned by an angle a about Z at (0, 1, 0), "upper" takes (x, y) to
//     U = (x cos a - (y - 1) sin a,  1 + x sin a + (y - 1) cos a),
// "lower" leaves it be, and the vertex goes to (1 - w) (x, y) + w U, where w = y / 2.
static void check_bending(const Figurine *figurine, vec3s origin) {
    play(RIG_WHOLE_BODY, (Cue){.clip = rig_clip(figurine->rig, "bend"), .once = true}, 0);

    // At 90°, U = (1 - y, 1 + x). Up the side at x = 0.25:
    //     y = 0.5:  0.75 (0.25, 0.5) + 0.25 ( 0.5, 1.25) = ( 0.3125, 0.6875)
    //     y = 1:    0.5  (0.25, 1)   + 0.5  ( 0,   1.25) = ( 0.125,  1.125)
    //     y = 1.5:  0.25 (0.25, 1.5) + 0.75 (-0.5, 1.25) = (-0.3125, 1.3125)
    // and on the inside of the bend, at x = -0.25:
    //     y = 1.5:  0.25 (-0.25, 1.5) + 0.75 (-0.5, 0.75) = (-0.4375, 0.9375)
    posture_update(&posture, &animator, 1);
    const vec3s AT_90[][2] = {
        {{{0.25f, 0, 0}}, {{0.25f, 0, 0}}},       {{{0.25f, 0.5f, 0}}, {{0.3125f, 0.6875f, 0}}},
        {{{0.25f, 1, 0}}, {{0.125f, 1.125f, 0}}}, {{{0.25f, 1.5f, 0}}, {{-0.3125f, 1.3125f, 0}}},
        {{{0.25f, 2, 0}}, {{-1, 1.25f, 0}}},      {{{-0.25f, 1.5f, 0}}, {{-0.4375f, 0.9375f, 0}}},
        {{{0, 2, 0.25f}}, {{-1, 1, 0.25f}}},
    };
    for (int i = 0; i < COUNT_OF(AT_90); i++) {
        vec3s wanted = AT_90[i][1];
        assert_vector(moved(figurine, origin, AT_90[i][0]), wanted.x, wanted.y, wanted.z, EXACT);
    }

    // A third of the way a slerp gives 30°, where a straight blend would give 29.3°:
    //     y = 2:  (0.25 * 0.866025 - 0.5, 1 + 0.125 + 0.866025)   = (-0.283494, 1.991025)
    //     y = 1:  0.5 (0.25, 1) + 0.5 (0.216506, 1.125)           = ( 0.233253, 1.0625)
    posture_update(&posture, &animator, 1.0 / 3);
    assert_vector(moved(figurine, origin, v3(0.25f, 2, 0)), -0.283494, 1.991025, 0, EXACT);
    assert_vector(moved(figurine, origin, v3(0.25f, 1, 0)), 0.233253, 1.0625, 0, EXACT);
}

static void a_cylinder_bends_as_worked_out_by_hand(void **state) {
    (void)state;
    check_bending(&cylinder, V3_ZERO);
}

// The file's one kind takes the cylinder's place in `posture`.
static Level *load(Glb *glb) {
    glb_write(glb, "thing.glb");
    Error error;
    Path path =
        scratch_write_text("kinds.json", "{\"kinds\": {\"thing\": {\"model\": \"thing.glb\"}}}");
    Level *level = level_load_kinds(path.text, &error);
    require(level, "%s", error.text);
    require(level->kinds.items->rig, "it has no rig");
    posture_destroy(&posture);
    posture_init(&posture, level->kinds.items->figurine->rig);
    return level;
}

static void add_bend(Glb *glb, int node) {
    const Keyframes *keys = &cylinder.rig->clips[CLIP_BEND].channels->rotation;
    glb_clip(glb, "bend",
             &(GlbChannel){node, "rotation", keys->times_s, (const float *)keys->values, 2, NULL},
             1);
}

static void it_bends_the_same_from_a_file(void **state) {
    (void)state;
    vec3s positions[CYLINDER_VERTICES];
    for (int i = 0; i < CYLINDER_VERTICES; i++)
        positions[i] = cylinder.bound[i].position;
    Glb glb = {0};
    int lower = glb_node(&glb, GLB_NONE, "'name': 'lower'");
    int upper = glb_node(&glb, lower, "'name': 'upper', 'translation': [0, 1, 0]");
    const Joint *joints = cylinder.rig->joints;
    int skin = glb_skin(&glb, (int[]){lower, upper},
                        (mat4s[]){joints[LOWER].inverse_bind, joints[UPPER].inverse_bind}, 2);
    int mesh = glb_mesh(&glb,
                        &(GlbPrimitive){positions, .skinning = cylinder.skinning, CYLINDER_VERTICES,
                                        cylinder.indices, CYLINDER_INDICES, GLB_NONE},
                        1);
    glb_node(&glb, GLB_NONE, "'name': 'tube', 'mesh': %d, 'skin': %d", mesh, skin);
    add_bend(&glb, upper);
    Level *level = load(&glb);
    check_bending(level->kinds.items->figurine, v3(0, -1, 0)); // a kind is about its centre
    level_destroy(level);
}

// A unit cube hangs 2 m along X from a hinge. Its corner (0.5, 0.5, 0.5) is at (2.5, 0.5) from the
// hinge, which 90° about Z takes to (-0.5, 2.5): that is (-2.5, 2.5) from where the cube rests.
static void a_model_with_no_skin_moves_with_its_nodes(void **state) {
    (void)state;
    Glb glb = {0};
    int hinge = glb_node(&glb, GLB_NONE, "'name': 'hinge'");
    glb_node(&glb, hinge, "'name': 'cube', 'translation': [2, 0, 0], 'mesh': %d",
             glb_box(&glb, v3(1, 1, 1), GLB_NONE));
    add_bend(&glb, hinge);
    Level *level = load(&glb);
    const Figurine *figurine = level->kinds.items->figurine;
    play(RIG_WHOLE_BODY, (Cue){.clip = figurine->clips[0], .once = true}, 0);
    posture_update(&posture, &animator, 1);
    assert_vector(moved(figurine, V3_ZERO, v3(0.5f, 0.5f, 0.5f)), -2.5, 2.5, 0.5, EXACT);
    level_destroy(level);
}

// Three times as wide along X, a face whose normal was (1, 0, 1) has (1/3, 0, 1): (1, 0, 3) / √10.
static void normals_stay_square_under_uneven_scale(void **state) {
    (void)state;
    play(RIG_WHOLE_BODY, (Cue){.clip = CLIP_SWELL, .once = true}, 0);
    posture_update(&posture, &animator, 1);
    vec3s normal = posture_skin_normal(&posture, &cylinder.skinning[1], cylinder.bound[1].normal);
    assert_vector(normal, 0.316228, 0, 0.948683, EXACT);
}

static void keys_may_be_uneven_and_of_either_sign(void **state) {
    (void)state;
    const float times_s[] = {1, 2, 6, 7};
    const vec4s places[] = {{{5}}, {{10}}, {{30}}, {{0}}};
    // No turn, then 90° about Z written with the other sign, then that with the first.
    const vec4s turns[] = {
        {{0, 0, 0, 1}}, {{0, 0, -0.7071068f, -0.7071068f}}, {{0, 0, 0.7071067f, 0.7071068f}}};
    Channel channel = {LOWER, {times_s, places, 4}, {times_s, turns, 3}, {0}};
    Transform rest = cylinder.rig->bones[LOWER].rest;
    const float EXPECTED[][3] = {
        {0, 5, 0}, {1.5f, 7.5f, 45}, {4, 20, 90}, {6.5f, 15, 90}, {9, 0, 90}};
    for (int i = 0; i < COUNT_OF(EXPECTED); i++) {
        mat4s matrix = transform_matrix(channel_sample(&channel, rest, EXPECTED[i][0]));
        assert_near(matrix.col[3].x, EXPECTED[i][1], EXACT);
        assert_near(glm_deg(atan2f(matrix.col[0].y, matrix.col[0].x)), EXPECTED[i][2], 1e-3);
    }
}

// From here on, "slide" has "lower" at x = 4 t and "upper" at z = 2 t.
static void a_clip_loops_or_holds_at_any_speed(void **state) {
    (void)state;
    play(RIG_WHOLE_BODY, (Cue){.clip = CLIP_SLIDE}, 10);
    assert_near(bone_at(LOWER, 12.25).x, 1, EXACT);
    assert_near(bone_at(LOWER, 30 * 86400 + 0.01).x, 0.04, EXACT); // a month on
    assert_false(animator_finished(&animator, cylinder.rig, RIG_WHOLE_BODY, 20));

    play(RIG_WHOLE_BODY, (Cue){.clip = CLIP_SLIDE, .once = true, .from_s = 0.5f, .speed = 2}, 20);
    assert_near(bone_at(LOWER, 20.125).x, 3, EXACT);
    assert_false(animator_finished(&animator, cylinder.rig, RIG_WHOLE_BODY, 20.2));
    assert_true(animator_finished(&animator, cylinder.rig, RIG_WHOLE_BODY, 20.3));
    assert_near(bone_at(LOWER, 25.1).x, 4, EXACT);

    play(RIG_WHOLE_BODY, (Cue){.clip = CLIP_SLIDE}, 30);
    animator_keep_playing(&animator, RIG_WHOLE_BODY, (Cue){.clip = CLIP_SLIDE}, 30.1);
    animator_set_speed(&animator, RIG_WHOLE_BODY, 0, 30.25);
    assert_near(bone_at(LOWER, 31.9).x, 1, EXACT);
    animator_set_speed(&animator, RIG_WHOLE_BODY, -1, 32);
    assert_near(bone_at(LOWER, 32.5).x, 3, EXACT); // 0.25 - 0.5 wraps to 0.75
}

static void legs_and_torso_play_independently(void **state) {
    (void)state;
    int legs = rig_set(cylinder.rig, "legs"), torso = rig_set(cylinder.rig, "torso");
    play(legs, (Cue){.clip = CLIP_SLIDE}, 0);
    play(torso, (Cue){.clip = CLIP_BEND, .once = true}, 1);
    // The legs are at 0.25 of their third lap, x = 1. The torso rides on them, bent right over as
    // in check_bending, and takes no z from the legs' clip.
    posture_update(&posture, &animator, 2.25);
    assert_vector(moved(&cylinder, V3_ZERO, v3(0.25f, 0, 0)), 1.25, 0, 0, EXACT);
    assert_vector(moved(&cylinder, V3_ZERO, v3(0.25f, 2, 0)), 0, 1.25, 0, EXACT);

    // The same clip at another moment: the torso is at 0.5 of it, and the legs at 0.75.
    play(torso, (Cue){.clip = CLIP_SLIDE}, 2.25);
    assert_vector(bone_at(UPPER, 2.75), 3, 1, 1, EXACT);

    // Given no clip, it fades to the body's: half of its own z = 1.5, and half of z = 2.
    play(RIG_WHOLE_BODY, (Cue){.clip = CLIP_SLIDE, .once = true}, 0);
    play(torso, (Cue){.clip = RIG_NO_CLIP, .fade_s = 2}, 3);
    assert_vector(bone_at(UPPER, 4), 0, 1, 1.75, EXACT);
    assert_vector(bone_at(UPPER, 5.5), 2, 1, 2, EXACT);
}

static void a_set_takes_the_bones_below_its_roots(void **state) {
    (void)state;
    Rig rig = *cylinder.rig;
    rig.set_count = 1;
    posture_destroy(&posture);
    posture_init(&posture, &rig);
    play(LOWER, (Cue){.clip = CLIP_SLIDE}, 0);
    assert_vector(bone_at(UPPER, 0.5), 2, 1, 1, EXACT);
}

static void clips_cross_fade_even_when_interrupted(void **state) {
    (void)state;
    play(RIG_WHOLE_BODY, (Cue){.clip = CLIP_BEND, .once = true}, -5);
    play(RIG_WHOLE_BODY, (Cue){.clip = CLIP_SLIDE, .once = true, .fade_s = 3}, 0);
    // A third faded: x = 4/3, z = 2/3, and the bend is down from 90° to 60°.
    assert_vector(bone_at(UPPER, 1), 4.0 / 3, 1, 2.0 / 3, EXACT);
    assert_vector(posture.bones[UPPER].col[0], 0.5, 0.866025, 0, EXACT);

    play(RIG_WHOLE_BODY, (Cue){.clip = RIG_NO_CLIP, .fade_s = 1}, 1);
    assert_near(bone_at(UPPER, 1).x, 4.0 / 3, EXACT);
    // The first fade is at a half (x = 2, 45°), and rest has taken half of that: x = 1, 22.5°.
    assert_near(bone_at(UPPER, 1.5).x, 1, EXACT);
    assert_vector(posture.bones[UPPER].col[0], 0.923880, 0.382683, 0, EXACT);
    assert_vector(bone_at(UPPER, 2), 0, 1, 0, EXACT);
}

// Between x = 0 and x = 4, changing its mind faster than it can fade.
static void a_flurry_of_cues_makes_no_great_jump(void **state) {
    (void)state;
    for (int i = 0; i < 40; i++) {
        double now_s = 0.02 * i;
        float before = bone_at(LOWER, now_s).x;
        play(RIG_WHOLE_BODY, (Cue){i % 2 ? CLIP_BEND : CLIP_SLIDE, 0.25f, true, 1, 1}, now_s);
        assert_near(bone_at(LOWER, now_s).x, before, 0.25);
        assert_in_range(animator.body.count, 1, ANIMATOR_MOST_BLENDED);
    }
}

static vec3s facing_when_turned(vec3s target, float most_deg, double now_s) {
    BoneTurn turn = {rig_bone(cylinder.rig, "upper"), v3(0, 0, 1), target, glm_rad(most_deg)};
    assert_true(animator_turn(&animator, turn));
    posture_update(&posture, &animator, now_s);
    return glms_vec3(posture.bones[UPPER].col[2]);
}

static void one_bone_turns_toward_a_point_within_its_limit(void **state) {
    (void)state;
    assert_vector(facing_when_turned(v3(3, 1, 4), 90, 0), 0.6, 0, 0.8, EXACT);
    assert_vector(moved(&cylinder, V3_ZERO, v3(0, 2, 0.25f)), 0.15, 2, 0.2, EXACT);
    assert_vector(moved(&cylinder, V3_ZERO, v3(0, 0, 0.25f)), 0, 0, 0.25, EXACT);
    assert_vector(facing_when_turned(v3(-5, 1, 0), 30, 0), -0.5, 0, 0.866025, EXACT);
    assert_vector(facing_when_turned(v3(0, 1, -9), 90, 0), 1, 0, 0, EXACT); // straight behind
    assert_vector(facing_when_turned(v3(0, 1, 0), 90, 0), 0, 0, 1, EXACT);  // at the bone itself
    assert_vector(facing_when_turned(v3(3, 1, 4), 0, 0), 0, 0, 1, EXACT);

    // On top of a clip, which has taken the bone to (2, 1, 1).
    play(RIG_WHOLE_BODY, (Cue){.clip = CLIP_SLIDE}, 0);
    assert_vector(facing_when_turned(v3(2, 4, 5), 90, 0.5), 0, 0.6, 0.8, EXACT);
    assert_vector(bone_at(UPPER, 0.5), 2, 1, 1, EXACT);
}

// With the rig a quarter turn about Y, what faces the kind's +Z is the bone's own -X.
static void forward_is_given_in_the_kinds_frame(void **state) {
    (void)state;
    Rig rig = *cylinder.rig;
    rig.root = glms_rotate_make(GLM_PI_2f, V3_UP);
    posture_destroy(&posture);
    posture_init(&posture, &rig);
    facing_when_turned(v3(3, 1, 4), 90, 0);
    assert_vector(posture.bones[UPPER].col[0], -0.6, 0, -0.8, EXACT);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_cylinder_bends_as_worked_out_by_hand),
        TEST(it_bends_the_same_from_a_file),
        TEST(a_model_with_no_skin_moves_with_its_nodes),
        TEST(normals_stay_square_under_uneven_scale),
        TEST(keys_may_be_uneven_and_of_either_sign),
        TEST(a_clip_loops_or_holds_at_any_speed),
        TEST(legs_and_torso_play_independently),
        TEST(a_set_takes_the_bones_below_its_roots),
        TEST(clips_cross_fade_even_when_interrupted),
        TEST(a_flurry_of_cues_makes_no_great_jump),
        TEST(one_bone_turns_toward_a_point_within_its_limit),
        TEST(forward_is_given_in_the_kinds_frame),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
