// The device used last has control, and an idle one has none.
#include "core/random.h"
#include "play/input/steering.h"
#include "testing.h"

static Intent pushing(float right, float forward) {
    return (Intent){.move = {{right, forward}}};
}

// In the game's order, with the phone last.
static Input frame(Steering *steering, Intent pad, Intent phone) {
    steering_offer(steering, DEVICE_KEYS, (Intent){0});
    steering_offer(steering, DEVICE_PAD, pad);
    steering_offer(steering, DEVICE_PHONE, phone);
    return steering_next(steering);
}

static void a_phone_lying_tilted_does_not_fight_the_gamepad(void **state) {
    (void)state;
    Steering steering = {0};
    assert_int_equal(frame(&steering, pushing(0, 0), pushing(1, 0)).right, 127);
    Random random = {1};
    for (int i = 0; i < 600; i++) {
        Intent trembling = pushing(1 - random_between(&random, 0, 0.1f), 0);
        Input input = frame(&steering, pushing(0, i < 300), trembling);
        assert_true(input.right == 0 && input.forward == (i < 300 ? 127 : 0));
    }
    assert_int_equal(frame(&steering, pushing(0, 0), pushing(-1, 0)).right, -127);
}

static void nor_does_one_whose_link_comes_and_goes(void **state) {
    (void)state;
    Steering steering = {0};
    frame(&steering, pushing(0, 0), pushing(1, 0));
    assert_int_equal(frame(&steering, pushing(0, 0), (Intent){.silent = true}).right, 0);
    assert_int_equal(frame(&steering, pushing(0, 0), pushing(1, 0)).right, 127);
    frame(&steering, pushing(0, 1), pushing(1, 0));
    frame(&steering, pushing(0, 1), (Intent){.silent = true});
    Input input = frame(&steering, pushing(0, 1), pushing(1, 0));
    assert_true(input.right == 0 && input.forward == 127);
}

static void a_slow_push_takes_control_too(void **state) {
    (void)state;
    Steering steering = {0};
    frame(&steering, pushing(0, 1), pushing(0, 0));
    Input input = {0};
    for (int step = 0; step <= 50; step++)
        input = frame(&steering, pushing(0, 0), pushing(step / 100.0f, 0));
    assert_int_equal(input.right, 64);
}

static void the_first_gentle_tilt_rolls_the_ball(void **state) {
    (void)state;
    Steering steering = {0};
    assert_int_equal(frame(&steering, pushing(0, 0), pushing(0, 0.1f)).forward, 13);
    frame(&steering, pushing(1, 0), pushing(0, 0.1f));
    assert_int_equal(frame(&steering, pushing(0, 0), pushing(0, 0.12f)).forward, 0);
}

static void a_drag_is_paid_out_smoothly_and_in_full(void **state) {
    (void)state;
    Steering steering = {0};
    steering_offer(&steering, DEVICE_MOUSE, (Intent){.look_deg = {{90, -10}}});
    int turned = 0, raised = 0;
    for (int tick = 0; tick < 30; tick++) {
        Input input = steering_next(&steering);
        assert_true(input.turn_right < 4500);
        turned += input.turn_right;
        raised += input.look_up;
    }
    assert_int_equal(turned, 9000);
    assert_int_equal(raised, -1000);
}

static void a_press_waits_for_a_tick_and_acts_on_one(void **state) {
    (void)state;
    Steering steering = {0};
    steering_offer(&steering, DEVICE_PAD, (Intent){.buttons = INPUT_DASH});
    steering_offer(&steering, DEVICE_PAD, (Intent){0});
    steering_offer(&steering, DEVICE_PHONE, (Intent){.buttons = INPUT_VIEW | INPUT_LOOKING});
    assert_int_equal(steering_next(&steering).buttons, INPUT_DASH | INPUT_VIEW | INPUT_LOOKING);
    assert_int_equal(steering_next(&steering).buttons, INPUT_LOOKING);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_phone_lying_tilted_does_not_fight_the_gamepad),
        cmocka_unit_test(nor_does_one_whose_link_comes_and_goes),
        cmocka_unit_test(a_slow_push_takes_control_too),
        cmocka_unit_test(the_first_gentle_tilt_rolls_the_ball),
        cmocka_unit_test(a_drag_is_paid_out_smoothly_and_in_full),
        cmocka_unit_test(a_press_waits_for_a_tick_and_acts_on_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
