// Tilt means the same in any grip, with the dead zone, range and smoothing that play needs.
#include "core/memory.h"
#include "physics/vector.h"
#include "rules/tilt.h"
#include "testing.h"

static const float FRAME_S = 1.0f / 60;

// Which way is up in the screen's axes, and where that swings as the player tips the phone away
// and as they lower its right side.
static const struct {
    vec3s up, away, rightward;
} GRIPS[] = {
    {{{0, 0, 1}}, {{0, -1, 0}}, {{-1, 0, 0}}},             // flat
    {{{0, 0.6f, 0.8f}}, {{0, -0.8f, 0.6f}}, {{-1, 0, 0}}}, // as for reading
    {{{0, 1, 0}}, {{0, 0, 1}}, {{-1, 0, 0}}},              // upright
    {{{0, 0, -1}}, {{0, 1, 0}}, {{-1, 0, 0}}},             // overhead
    {{{1, 0, 0}}, {{0, 0, 1}}, {{0, 1, 0}}},               // sideways, top edge to the left
    {{{-1, 0, 0}}, {{0, 0, 1}}, {{0, -1, 0}}},             // and to the right
};

static vec3s tipped(vec3s up, vec3s toward, float degrees) {
    return v3_along(glms_vec3_scale(up, 9.81f * cosf(glm_rad(degrees))), toward,
                    9.81f * sinf(glm_rad(degrees)));
}

static vec2s hold(Tilt *tilt, vec3s accel, int frames, bool settling) {
    for (int frame = 0; frame < frames; frame++)
        tilt_update(tilt, accel, FRAME_S, settling);
    return tilt_move(tilt);
}

static Tilt gripped(vec3s up) {
    Tilt tilt = {0};
    hold(&tilt, glms_vec3_scale(up, 9.81f), 60, false);
    return tilt;
}

static void every_grip_rolls_the_way_it_is_tipped(void **state) {
    (void)state;
    for (int grip = 0; grip < COUNT_OF(GRIPS); grip++) {
        Tilt tilt = gripped(GRIPS[grip].up);
        assert_near(glms_vec2_norm(tilt_move(&tilt)), 0, 0);
        for (int eighth = 0; eighth < 8; eighth++) {
            float right = sinf(eighth * GLM_PI_4f), forward = cosf(eighth * GLM_PI_4f);
            vec3s toward =
                v3_along(glms_vec3_scale(GRIPS[grip].away, forward), GRIPS[grip].rightward, right);
            vec2s move = hold(&tilt, tipped(GRIPS[grip].up, toward, 25), 30, false);
            require(glms_vec2_distance(move, (vec2s){{right, forward}}) < 0.001f,
                    "grip %d, direction %d: [%g, %g]", grip, eighth, move.x, move.y);
        }
    }
}

static void is_dead_to_3_degrees_and_full_between_20_and_25(void **state) {
    (void)state;
    for (int grip = 0; grip < COUNT_OF(GRIPS); grip++) {
        Tilt tilt = gripped(GRIPS[grip].up);
        float before = 0;
        for (int tenths = 1; tenths < 1200; tenths += 2) {
            float push =
                hold(&tilt, tipped(GRIPS[grip].up, GRIPS[grip].away, tenths / 10.0f), 20, false).y;
            assert_true(tenths < 30    ? push == 0
                        : tenths < 200 ? push > before && push < 1
                                       : push > 0.85f);
            if (tenths > 250)
                assert_near(push, 1, 1e-4);
            before = push;
        }
    }
}

static void smooths_over_at_most_50_ms_at_any_frame_rate(void **state) {
    (void)state;
    const int steps[] = {1, 3, 12};
    for (int i = 0; i < COUNT_OF(steps); i++) {
        Tilt tilt = gripped(GRIPS[0].up);
        for (int step = 0; step < steps[i]; step++)
            tilt_update(&tilt, tipped(GRIPS[0].up, GRIPS[0].away, 20), 0.05f / steps[i], false);
        float share = glm_deg(atan2f(-tilt.up.y, tilt.up.z)) / 20;
        assert_true(share > 1 - expf(-1) && share < 0.99f);
    }
}

static void the_grip_at_the_countdown_or_a_recentre_is_neutral(void **state) {
    (void)state;
    Tilt tilt = gripped(GRIPS[0].up);
    hold(&tilt, v3(0, 9.81f, 0), 180, true);
    assert_near(glms_vec2_norm(hold(&tilt, v3(0, 9.81f, 0), 60, false)), 0, 0);
    assert_near(hold(&tilt, v3(0, 6, 8), 600, false).y, 1, 1e-4);
    tilt_recentre(&tilt);
    assert_near(glms_vec2_norm(tilt_move(&tilt)), 0, 0);
}

static void a_reading_without_gravity_changes_nothing(void **state) {
    (void)state;
    Tilt tilt = {0};
    assert_near(glms_vec2_norm(hold(&tilt, V3_ZERO, 60, false)), 0, 0);
    tilt = gripped(GRIPS[0].up);
    hold(&tilt, v3(0, -6, 8), 30, false);
    assert_near(hold(&tilt, v3(0.5f, 0, 0), 30, false).y, 1, 1e-4);
    assert_near(hold(&tilt, v3(NAN, 0, 0), 30, false).y, 1, 1e-4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_grip_rolls_the_way_it_is_tipped),
        cmocka_unit_test(is_dead_to_3_degrees_and_full_between_20_and_25),
        cmocka_unit_test(smooths_over_at_most_50_ms_at_any_frame_rate),
        cmocka_unit_test(the_grip_at_the_countdown_or_a_recentre_is_neutral),
        cmocka_unit_test(a_reading_without_gravity_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
