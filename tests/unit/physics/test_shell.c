// Scenery from a model, which collides as its triangles. Every tick is held to the invariants.
#include "../../../tools/sim/invariants.h"
#include "quoted.h"
#include "rounds.h"
#include "sim/ball.h"
#include "sim/props.h"
#include "soup.h"
#include "testing.h"

#define PEA "'pea': {'parts': [{'box': [0.2, 0.2, 0.2]}]}"
#define CRATE "'crate': {'parts': [{'box': [0.7, 0.5, 0.7]}]}"

// The ball is 1 m across and starts at the origin, facing -Z. The model stays where it was made.
static Round begin(Soup *soup, const char *rest) {
    float lowest_y = INFINITY;
    LIST_EACH (point, *soup)
        lowest_y = fminf(lowest_y, point->y);
    return round_of(quoted_level("{'ball': {'diameter': 1}, 'rules': {'stick_ratio': 0.1}, "
                                 "'kinds': {'room': {'model': '%s'}, " PEA ", " CRATE "}, "
                                 "'scenery': [{'kind': 'room', 'at': [0, %f, 0]}], %s}",
                                 soup_write(soup, "room.glb").text, lowest_y, rest),
                    1);
}

static void step(Sim *sim, Invariants *invariants, Input input) {
    TickInput tick = {.inputs = {input}};
    sim_step(sim, &tick);
    Error breach;
    require(invariants_hold(invariants, sim, &tick, &breach), "%s", breach.text);
}

static void add_floor(Soup *soup, float near_z, float far_z, float y, int cuts) {
    soup_quad(soup, v3(-6, y, near_z), v3(12, 0, 0), v3(0, 0, far_z - near_z), cuts);
}

// Walls with no thickness, 12 m by 18.
static void add_walls(Soup *soup) {
    const vec3s corners[] = {v3(-6, 0, 6), v3(-6, 0, -12), v3(6, 0, -12), v3(6, 0, 6)};
    for (int i = 0; i < 4; i++)
        soup_quad(soup, corners[i], glms_vec3_sub(corners[(i + 1) % 4], corners[i]), v3(0, 6, 0),
                  3);
}

static void the_ball_rolls_over_inner_edges_as_over_one_box(void **state) {
    (void)state;
    Soup soup = {0};
    add_floor(&soup, 6, -3, 0, 31);
    add_floor(&soup, -3, -12, 0, 17); // its corners fall along the other's edges
    soup_box(&soup, v3(-6, -1, 5), v3(-5, -0.5f, 6));
    Round mesh = begin(&soup, "'props': []");
    Round box = round_of(quoted_level("{'ball': {'diameter': 1}, 'scenery': [{'box': [12, 1, 18], "
                                      "'at': [0, -0.5, -3]}]}"),
                         1);
    Invariants invariants = {0};
    Input input = {.forward = 120, .right = 30};
    for (int tick = 0; tick < 3 * SIM_TICK_HZ; tick++) {
        step(mesh.sim, &invariants, input);
        round_step(&box, input);
        vec3s expected = box.sim->balls[0].pose.position;
        assert_vector(mesh.sim->balls[0].pose.position, expected.x, expected.y, expected.z, 0.002);
        assert_int_equal(mesh.sim->balls[0].surroundings.obstacle_count, 0);
    }
    assert_true(mesh.sim->balls[0].pose.position.z < -4);
    round_end(&mesh);
    round_end(&box);
}

static void add_bowl(Soup *soup) {
    soup_sphere(soup, v3(0, 5, 0), 5, 100, 12);
}

static void add_furnished_room(Soup *soup) {
    add_floor(soup, 6, -12, 0, 7);
    add_walls(soup);
    soup_sphere(soup, v3(-3, 0, -3), 1.5f, 180, 8);
    soup_box(soup, v3(2, 0, -4), v3(2.1f, 3, -3.9f));
    soup_quad(soup, v3(1, 0, 2), v3(0, 0, 2), v3(5, 2, 0), 2);
}

static void dashing_about_never_leaves_a_room_or_a_bowl(void **state) {
    (void)state;
    void (*const builders[])(Soup *) = {add_furnished_room, add_bowl};
    for (int i = 0; i < COUNT_OF(builders); i++) {
        Soup soup = {0};
        builders[i](&soup);
        Round round = begin(&soup, "'props': [{'kind': 'crate', 'at': [0, 0.5, -1.3]}], 'scatter': "
                                   "[{'kind': 'pea', 'count': 12, 'area': [[-4, -4], [4, 4]]}]");
        Invariants invariants = {0};
        Random random = {7};
        Input input = {0};
        float farthest_m = 0;
        for (int tick = 0; tick < 30 * SIM_TICK_HZ; tick++) {
            if (tick % (3 * SIM_TICK_HZ) == 0) {
                vec3s way = heading_forward(random_between(&random, -GLM_PIf, GLM_PIf));
                input_set_move(&input, (vec2s){{way.x, way.z}});
            }
            input.buttons = INPUT_DASH;
            step(round.sim, &invariants, input);
            vec3s at = round.sim->balls[0].pose.position;
            assert_true(at.y > 0.48f && fabsf(at.x) < 5.52f && at.z < 5.52f && at.z > -11.52f);
            farthest_m = fmaxf(farthest_m, glms_vec3_norm(v3_flat(at)));
        }
        assert_true(farthest_m > 3.5f);
        round_end(&round);
    }
}

static void a_pushed_crate_slides_over_inner_edges_and_sleeps(void **state) {
    (void)state;
    Soup soup = {0};
    add_floor(&soup, 6, -12, 0, 40);
    Round round = begin(&soup, "'props': [{'kind': 'crate', 'at': [0, 0, -2]}]");
    Invariants invariants = {0};
    const Prop *crate = &round.sim->props.items[0];
    props_take(round.sim, 0);
    props_release(round.sim, 0, crate->placement.pose, (Velocity){v3(2, 0, -5), V3_ZERO});
    for (int tick = 0; tick < 4 * SIM_TICK_HZ; tick++) {
        step(round.sim, &invariants, (Input){0});
        assert_near(crate->pose.position.y, 0.25, 0.02);
    }
    assert_true(crate->pose.position.z < -3);
    assert_int_equal(crate->state, PROP_DORMANT);
    round_end(&round);
}

static void scatter_fills_a_room_but_not_the_cupboard_in_it(void **state) {
    (void)state;
    Soup soup = {0};
    soup_box(&soup, v3(-6, 0, -6), v3(6, 5, 6)); // its faces are turned outward
    soup_box(&soup, v3(1, 0, -5), v3(5, 2, 5));
    Round round =
        begin(&soup, "'scatter': [{'kind': 'pea', 'count': 150, 'area': [[-6, -6], [6, 6]]}]");
    LIST_EACH (prop, round.sim->props) {
        vec3s at = prop->pose.position;
        assert_near(at.y, at.x > 1 && at.x < 5 && fabsf(at.z) < 5 ? 2.1 : 0.1, 0.001);
    }
    round_end(&round);
}

// A pea is 9 m ahead at this height.
static void expect_pea(Soup *soup, float y, bool reached) {
    add_walls(soup);
    Round round =
        begin(soup, paths_format("'props': [{'kind': 'pea', 'at': [0, %f, -9]}]", y).text);
    Proof proof = {0};
    proof_run(&proof, round.sim);
    assert_int_equal(proof.winnable, reached);
    assert_int_equal(round_play(&round, SKILL_EXPERT, true, reached ? 90 : 15), reached);
    proof_destroy(&proof);
    round_end(&round);
}

static void expect_doorway(float width_m, float height_m, bool passes) {
    Soup soup = {0};
    add_floor(&soup, 6, -12, 0, 2);
    soup_box(&soup, v3(-6, 0, -5.2f), v3(3, 6, -5));
    soup_box(&soup, v3(3, height_m, -5.2f), v3(3 + width_m, 6, -5));
    soup_box(&soup, v3(3 + width_m, 0, -5.2f), v3(6, 6, -5));
    expect_pea(&soup, 0, passes);
}

static void the_proof_and_the_bot_agree_on_doorways_and_arches(void **state) {
    (void)state;
    expect_doorway(1.4f, 1.3f, true);
    expect_doorway(0.8f, 3, false);
    expect_doorway(2, 0.8f, false);
}

static void the_proof_and_the_bot_agree_on_a_ramp(void **state) {
    (void)state;
    for (int has_ramp = 0; has_ramp < 2; has_ramp++) {
        Soup soup = {0};
        add_floor(&soup, 6, -12, 0, 1);
        soup_box(&soup, v3(-6, 0, -12), v3(6, 2.5f, -7));
        if (has_ramp)
            soup_quad(&soup, v3(3, 0, 0), v3(3, 0, 0), v3(0, 2.5f, -7), 4);
        expect_pea(&soup, 2.5f, has_ramp);
    }
}

static void the_proof_sees_a_chasm_in_a_floor_of_one_mesh(void **state) {
    (void)state;
    for (int has_bridge = 0; has_bridge < 2; has_bridge++) {
        Soup soup = {0};
        soup_quad(&soup, v3(-60, 0, 60), v3(120, 0, 0), v3(0, 0, -90), 1);
        soup_quad(&soup, v3(-60, 0, -35), v3(120, 0, 0), v3(0, 0, -90), 1);
        if (has_bridge)
            soup_quad(&soup, v3(10, 0, -30), v3(4, 0, 0), v3(0, 0, -5), 1);
        Round round = begin(&soup, "'props': [{'kind': 'pea', 'at': [0, 0, -45]}]");
        Proof proof = {0};
        proof_run(&proof, round.sim);
        assert_int_equal(proof.winnable, has_bridge);
        proof_destroy(&proof);
        round_end(&round);
    }
}

static void the_bot_clears_a_bowl(void **state) {
    (void)state;
    Soup soup = {0};
    add_bowl(&soup);
    Round round =
        begin(&soup, "'scatter': [{'kind': 'pea', 'count': 8, 'area': [[-3, -3], [3, 3]]}]");
    Proof proof = {0};
    proof_run(&proof, round.sim);
    assert_true(proof.winnable);
    assert_true(round_play(&round, SKILL_EXPERT, true, 90));
    proof_destroy(&proof);
    round_end(&round);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_ball_rolls_over_inner_edges_as_over_one_box),
        cmocka_unit_test(dashing_about_never_leaves_a_room_or_a_bowl),
        cmocka_unit_test(a_pushed_crate_slides_over_inner_edges_and_sleeps),
        cmocka_unit_test(scatter_fills_a_room_but_not_the_cupboard_in_it),
        cmocka_unit_test(the_proof_and_the_bot_agree_on_doorways_and_arches),
        cmocka_unit_test(the_proof_and_the_bot_agree_on_a_ramp),
        cmocka_unit_test(the_proof_sees_a_chasm_in_a_floor_of_one_mesh),
        cmocka_unit_test(the_bot_clears_a_bowl),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
