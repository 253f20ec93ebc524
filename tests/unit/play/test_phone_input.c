// What one phone's finger, stick and buttons mean, however many of its messages are lost.
#include "play/input/phone_input.h"
#include "testing.h"

static Intent read_after(PhoneInput *phone_input, WireInput input, double silent_s) {
    return phone_input_read(phone_input, &input, (PhoneInputTiming){silent_s, 1.0f / 60, false});
}

static Intent read_now(PhoneInput *phone_input, WireInput input) {
    return read_after(phone_input, input, 0);
}

static void a_full_width_drag_turns_half_way_round(void **state) {
    (void)state;
    PhoneInput phone_input = {0};
    read_now(&phone_input, (WireInput){0});
    WireInput input = {.touching = true, .stroke = 1, .touch_start = {0, 0.5f}};
    float turned_deg = 0;
    for (int step = 1; step <= 10; step++) {
        input.touch[0] = step / 10.0f;
        input.touch[1] = 0.5f;
        Intent intent = read_now(&phone_input, input);
        assert_true(intent.look_deg.y == 0 && intent.buttons == INPUT_LOOKING);
        turned_deg += intent.look_deg.x;
    }
    assert_near(turned_deg, 180, 1e-3);
    assert_near(read_now(&phone_input, input).look_deg.x, 0, 0);
}

static void only_movement_counts_not_where_a_finger_lands(void **state) {
    (void)state;
    PhoneInput phone_input = {0};
    read_now(&phone_input, (WireInput){.stroke = 255, .touch = {0.9f, 0.9f}});
    // It landed, moved up and left, and lifted, all between two readings.
    Intent intent = read_now(
        &phone_input, (WireInput){.stroke = 0, .touch_start = {0.3f, 0.4f}, .touch = {0.2f, 0.3f}});
    assert_near(intent.look_deg.x, -18, 1e-3);
    assert_true(intent.look_deg.y > 0 && intent.buttons == 0);
}

static void each_press_counts_once_and_none_from_before(void **state) {
    (void)state;
    PhoneInput phone_input = {0};
    WireInput input = {.presses = {[WIRE_BUTTON_DASH] = 255, [WIRE_BUTTON_TURN] = 4},
                       .touch = {1, 1}};
    Intent first = read_now(&phone_input, input);
    assert_true(first.buttons == 0 && first.look_deg.x == 0);
    input.presses[WIRE_BUTTON_DASH]++;
    input.presses[WIRE_BUTTON_PAUSE]++;
    assert_int_equal(read_now(&phone_input, input).buttons, INPUT_DASH);
    assert_true(phone_input_pressed(&phone_input, WIRE_BUTTON_PAUSE));
    assert_int_equal(read_now(&phone_input, input).buttons, 0);
    assert_false(phone_input_pressed(&phone_input, WIRE_BUTTON_PAUSE));
    input.presses[WIRE_BUTTON_TURN]++;
    input.presses[WIRE_BUTTON_VIEW]++;
    assert_int_equal(read_now(&phone_input, input).buttons, INPUT_QUICK_TURN | INPUT_VIEW);
}

static void the_stick_overrides_tilt_and_silence_stops_both(void **state) {
    (void)state;
    PhoneInput phone_input = {0};
    Intent intent = {0};
    for (int frame = 0; frame < 90; frame++)
        intent = read_now(&phone_input,
                          (WireInput){.has_accel = true, .accel = {0, frame < 60 ? 0 : -6, 8}});
    assert_near(intent.move.y, 1, 1e-4);
    WireInput input = {.has_accel = true,
                       .accel = {0, -6, 8},
                       .has_stick = true,
                       .stick = {-0.5f, 0},
                       .touching = true};
    intent = read_after(&phone_input, input, 0.2);
    assert_true(intent.move.x == -0.5f && intent.move.y == 0);
    intent = read_after(&phone_input, input, 0.5);
    assert_true(intent.silent && intent.move.x == 0 && intent.buttons == 0);

    input.has_stick = false;
    assert_near(read_now(&phone_input, input).move.y, 1, 1e-4);
    input.presses[WIRE_BUTTON_RECENTRE]++;
    assert_near(read_now(&phone_input, input).move.y, 0, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_full_width_drag_turns_half_way_round),
        cmocka_unit_test(only_movement_counts_not_where_a_finger_lands),
        cmocka_unit_test(each_press_counts_once_and_none_from_before),
        cmocka_unit_test(the_stick_overrides_tilt_and_silence_stops_both),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
