// Gamepads, plugged in and pulled out through SDL's virtual joysticks, and the mouse.
#include "play/input/devices.h"
#include "play/mode.h"
#include "play/tips.h"
#include "playing.h"
#include "testing.h"

static Devices devices;

static int start(void **state) {
    // SDL heeds the focus only where there is a window, and a hidden one has none.
    SDL_setenv("SDL_VIDEODRIVER", "dummy", 1);
    assert_non_null(SDL_CreateWindow("", 0, 0, 64, 64, SDL_WINDOW_HIDDEN));
    devices = (Devices){0};
    pads_start();
    return playing_start(state);
}

static int end(void **state) {
    SDL_Quit();
    return playing_end(state);
}

static void hear(Session *session, const SDL_Event *raw) {
    DeviceEvent event = devices_translate(&devices, raw);
    session_hear(session, &event);
}

// The first ball's gamepad, with the presses since the last call.
static Intent poll_pads(Session *session) {
    for (SDL_Event event; SDL_PollEvent(&event);)
        hear(session, &event);
    DeviceIntent intents[DEVICES_MOST_INTENTS];
    session_steer(session, intents,
                  devices_read(&devices, session->mode->keeps_devices_apart, intents));
    Steering *steering = &session->players[0].steering;
    Intent intent = steering->intents[DEVICE_PAD];
    intent.buttons = steering->presses_owed;
    steering->presses_owed = 0;
    return intent;
}

// The test holds no reference of its own, so a pad works only if the game has opened it.
static SDL_Joystick *plug_in(Session *session) {
    int index = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, 4,
                                          SDL_CONTROLLER_BUTTON_MAX, 0);
    poll_pads(session);
    SDL_Joystick *pad = SDL_JoystickFromInstanceID(SDL_JoystickGetDeviceInstanceID(index));
    require(pad, "the pad was not opened: %s", SDL_GetError());
    return pad;
}

static void pull_out(SDL_Joystick *pad) {
    SDL_JoystickID id = SDL_JoystickInstanceID(pad);
    for (int index = 0; index < SDL_NumJoysticks(); index++) {
        if (SDL_JoystickGetDeviceInstanceID(index) == id)
            assert_int_equal(SDL_JoystickDetachVirtual(index), 0);
    }
}

static Intent push(Session *session, SDL_Joystick *pad, SDL_GameControllerAxis axis, float share) {
    SDL_JoystickSetVirtualAxis(pad, axis, (Sint16)(share * SDL_JOYSTICK_AXIS_MAX));
    return poll_pads(session);
}

static Intent tap(Session *session, SDL_Joystick *pad, SDL_GameControllerButton button) {
    SDL_JoystickSetVirtualButton(pad, button, 1);
    Intent intent = poll_pads(session);
    SDL_JoystickSetVirtualButton(pad, button, 0);
    assert_int_equal(poll_pads(session).buttons, 0);
    return intent;
}

static void a_pad_steers_from_when_it_is_plugged_in_until_it_is_pulled_out(void **state) {
    for (int round = 0; round < 2; round++) {
        SDL_Joystick *pad = plug_in(*state);
        assert_near(push(*state, pad, SDL_CONTROLLER_AXIS_LEFTY, -1).move.y, 1, 1e-4);
        assert_near(push(*state, pad, SDL_CONTROLLER_AXIS_RIGHTX, 1).look_rate.x, 1, 1e-4);
        pull_out(pad);
        Intent intent = poll_pads(*state);
        assert_true(intent.move.y == 0 && intent.look_rate.x == 0);
    }
}

static void the_pad_used_last_steers_and_drift_is_not_use(void **state) {
    SDL_Joystick *first = plug_in(*state), *second = plug_in(*state);
    assert_near(push(*state, first, SDL_CONTROLLER_AXIS_LEFTX, 0.15f).move.x, 0, 0);
    assert_near(push(*state, second, SDL_CONTROLLER_AXIS_LEFTX, -0.59f).move.x, -0.5, 1e-3);
    assert_near(push(*state, first, SDL_CONTROLLER_AXIS_LEFTX, 0.1f).move.x, -0.5, 1e-3);
    pull_out(first);
    assert_near(poll_pads(*state).move.x, -0.5, 1e-3);
}

static void a_stick_and_a_button_together_are_no_faster(void **state) {
    SDL_Joystick *pad = plug_in(*state);
    push(*state, pad, SDL_CONTROLLER_AXIS_LEFTX, 1);
    push(*state, pad, SDL_CONTROLLER_AXIS_RIGHTX, 1);
    assert_near(tap(*state, pad, SDL_CONTROLLER_BUTTON_DPAD_RIGHT).move.x, 1, 1e-4);
    assert_near(tap(*state, pad, SDL_CONTROLLER_BUTTON_RIGHTSHOULDER).look_rate.x, 1, 1e-4);
}

static void its_buttons_work_the_menus_without_dashing(void **state) {
    Session *session = *state;
    SDL_Joystick *pad = plug_in(session);
    assert_int_equal(tap(session, pad, SDL_CONTROLLER_BUTTON_START).buttons, 0);
    assert_int_equal(tap(session, pad, SDL_CONTROLLER_BUTTON_A).buttons, INPUT_DASH);
    assert_int_equal(tap(session, pad, SDL_CONTROLLER_BUTTON_B).buttons, INPUT_QUICK_TURN);
    tap(session, pad, SDL_CONTROLLER_BUTTON_START);
    push(session, pad, SDL_CONTROLLER_AXIS_LEFTY, 0.8f);
    push(session, pad, SDL_CONTROLLER_AXIS_LEFTY, 1);
    assert_true(session->phase == PHASE_PAUSED && session->selected == 1);
    tap(session, pad, SDL_CONTROLLER_BUTTON_DPAD_UP);
    assert_int_equal(tap(session, pad, SDL_CONTROLLER_BUTTON_A).buttons, 0);
    assert_int_equal(session->phase, PHASE_PLAYING);
}

static void a_pad_gets_its_own_lesson_and_can_turn_hints_off(void **state) {
    Session *session = *state;
    SDL_Joystick *pad = plug_in(session);
    tap(session, pad, SDL_CONTROLLER_BUTTON_A);
    assert_true(tips_of(session, 0).teaches_roll && tips_hands(session, 0) == HANDS_PAD);
    push(session, pad, SDL_CONTROLLER_AXIS_LEFTX, 1);
    playing_pass(session, 80, 60);
    assert_true(!tips_of(session, 0).teaches_roll && tips_of(session, 0).teaches_look);
    tap(session, pad, SDL_CONTROLLER_BUTTON_BACK); // no restart is on offer
    assert_int_equal(session->round.sim->tick, 160);

    const SDL_GameControllerButton through_menu[] = {
        SDL_CONTROLLER_BUTTON_START, SDL_CONTROLLER_BUTTON_DPAD_DOWN,
        SDL_CONTROLLER_BUTTON_DPAD_DOWN, SDL_CONTROLLER_BUTTON_A, SDL_CONTROLLER_BUTTON_START};
    for (int i = 0; i < COUNT_OF(through_menu); i++)
        tap(session, pad, through_menu[i]);
    assert_true(session->phase == PHASE_PLAYING && !tips_of(session, 0).teaches_look);
}

static void the_mouse_turns_the_camera_only_when_dragged_in_a_round(void **state) {

    SDL_Event drag = {
        .motion = {.type = SDL_MOUSEMOTION, .state = SDL_BUTTON_LMASK, .xrel = 50, .yrel = -10}};
    SDL_Event hover = {.motion = {.type = SDL_MOUSEMOTION, .xrel = 999}};
    hear(*state, &drag);
    poll_pads(*state);
    session_choose(*state, CHOICE_PLAY);
    hear(*state, &drag);
    hear(*state, &hover);
    hear(*state, &drag);
    const Intent *intent = &((Session *)*state)->players[0].steering.intents[DEVICE_MOUSE];
    poll_pads(*state);
    assert_near(intent->look_deg.x, 22, 1e-4);
    assert_true(intent->look_deg.y > 0);
    poll_pads(*state);
    assert_near(intent->look_deg.x, 0, 0);
}

static void in_a_party_each_pad_has_a_ball_until_it_is_pulled_out(void **state) {
    Session *session = *state;
    playing_make_party(session, PARTY_VERSUS, 0);
    SDL_Joystick *first = plug_in(session), *second = plug_in(session);
    tap(session, first, SDL_CONTROLLER_BUTTON_A);
    assert_int_equal(session->phase, PHASE_TITLE);
    push(session, second, SDL_CONTROLLER_AXIS_LEFTX, 1);
    tap(session, first, SDL_CONTROLLER_BUTTON_A);
    playing_pass(session, 200, 60);
    const Ball *balls = session->round.sim->balls;
    assert_true(balls[1].present && balls[1].velocity.x > 0.1f &&
                fabsf(balls[0].velocity.x) < 1e-3f);
    pull_out(second);
    poll_pads(session);
    playing_pass(session, 1, 60);
    assert_true(balls[0].present && !balls[1].present);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(
            a_pad_steers_from_when_it_is_plugged_in_until_it_is_pulled_out, start, end),
        cmocka_unit_test_setup_teardown(the_pad_used_last_steers_and_drift_is_not_use, start, end),
        cmocka_unit_test_setup_teardown(in_a_party_each_pad_has_a_ball_until_it_is_pulled_out,
                                        start, end),
        cmocka_unit_test_setup_teardown(a_stick_and_a_button_together_are_no_faster, start, end),
        cmocka_unit_test_setup_teardown(its_buttons_work_the_menus_without_dashing, start, end),
        cmocka_unit_test_setup_teardown(a_pad_gets_its_own_lesson_and_can_turn_hints_off, start,
                                        end),
        cmocka_unit_test_setup_teardown(the_mouse_turns_the_camera_only_when_dragged_in_a_round,
                                        start, end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
