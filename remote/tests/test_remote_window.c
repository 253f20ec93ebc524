// korokoro-remote's window, on SDL's dummy display, with made-up fingers and a virtual gamepad.
// What they do is read at the game's end of the link.
#include "core/memory.h"
#include "window_rig.h"

#include <math.h>
#include <string.h>

static void tap(const Remote *remote, SDL_FingerID id, KorokoroButton button) {
    SDL_FPoint point = layout_centre(remote->window.layout.buttons[button]);
    touch(remote, SDL_FINGERDOWN, id, point);
    touch(remote, SDL_FINGERUP, id, point);
}

static void stick_camera_and_a_button_work_at_once(void **state) {
    Remote *remote = *state;
    const Layout *layout = &remote->window.layout;
    const WireInput *input = &remote->input;
    SDL_FPoint pad = layout_centre(layout->pad);
    touch(remote, SDL_FINGERDOWN, 1, pad);
    touch(remote, SDL_FINGERDOWN, 2, (SDL_FPoint){layout->width / 2, layout->height / 4});
    touch(remote, SDL_FINGERMOTION, 1, (SDL_FPoint){pad.x, 0});
    touch(remote, SDL_FINGERMOTION, 2, layout_centre(layout->buttons[KOROKORO_BUTTON_TURN]));
    tap(remote, 3, KOROKORO_BUTTON_DASH);
    TURN_UNTIL(remote, input->presses[WIRE_BUTTON_DASH] == 1);
    assert_true(input->has_stick && fabsf(input->stick[0]) < 0.01f && input->stick[1] > 0.99f);
    assert_true(input->touching && input->touch_start[0] == 0.5f && input->touch[0] > 0.6f);
    assert_int_equal(input->presses[WIRE_BUTTON_TURN], 0);

    touch(remote, SDL_FINGERUP, 1, pad);
    TURN_UNTIL(remote, !input->has_stick);
    assert_true(input->touching);
    touch(remote, SDL_FINGERUP, 2, pad);
    TURN_UNTIL(remote, !input->touching);
    assert_int_equal(input->stroke, 1);
}

static void every_button_can_be_tapped_either_way_up(void **state) {
    Remote *remote = *state;
    const SDL_Point sizes[] = {{844, 390}, {390, 844}, {600, 600}};
    for (int round = 1; round <= COUNT_OF(sizes); round++) {
        SDL_SetWindowSize(remote->window.sdl, sizes[round - 1].x, sizes[round - 1].y);
        TURN_UNTIL(remote, remote->window.layout.width == sizes[round - 1].x);
        RemoteScreen view = window_view(&remote->window, (RemoteScreen){640, 360, 0});
        assert_int_equal(SDL_max(view.width, view.height), round < 3 ? 640 : 360);
        // Confirm and hints are not on the screen during play, and nothing else is in a pause.
        for (int i = 0; i < 2; i++) {
            enter_phase(remote, i ? WIRE_PHASE_PAUSED : WIRE_PHASE_PLAYING);
            for (int button = 0; button < LAYOUT_BUTTON_COUNT; button++)
                tap(remote, button, button);
            turn(remote);
        }
        TURN_UNTIL(remote, remote->input.presses[WIRE_BUTTON_HINTS] >= round);
        for (int button = 0; button < LAYOUT_BUTTON_COUNT; button++)
            assert_int_equal(remote->input.presses[button], round);
    }
}

static void the_level_follows_the_game_and_trouble_is_shown(void **state) {
    Remote *remote = *state;
    const Layout *layout = &remote->window.layout;
    tap(remote, 1, KOROKORO_BUTTON_VIEW);
    SDL_FPoint right = {layout->pad.x + 0.82f * layout->pad.w, layout_centre(layout->pad).y};
    turn(remote);
    assert_false(has_colour_at(remote, right, PAINT_GREEN));
    remote->status.move[0] = 1;
    TURN_UNTIL(remote, has_colour_at(remote, right, PAINT_GREEN));

    SDL_FPoint banner = {layout->width / 2, layout->banner.y + 1.5f * layout->unit};
    assert_false(has_colour_at(remote, banner, PAINT_YELLOW));
    server_stop(remote->game->server);
    remote->game->server = NULL;
    TURN_UNTIL(remote, strcmp(remote->window.hud.banner.text, "The game has closed") == 0);
    assert_true(has_colour_at(remote, banner, PAINT_YELLOW));
}

static void the_coach_is_shown_and_h_presses_hints(void **state) {
    Remote *remote = *state;
    const Hud *hud = &remote->window.hud;
    SDL_FRect room = remote->window.layout.message;
    SDL_FPoint plate = {layout_centre(room).x, room.y + 1.2f * remote->window.layout.unit};
    assert_false(has_colour_at(remote, plate, PAINT_YELLOW));
    remote->status.coaching =
        (WireCoaching){.near_miss_m = 0.5f, .near_miss_name = "Cat", .hint = "2 more"};
    TURN_UNTIL(remote, has_colour_at(remote, plate, PAINT_YELLOW));
    assert_string_equal(hud->hint.text, "2 more");
    assert_string_equal(hud->near_miss.text, "Cat: 50.0 cm");
    SDL_PushEvent(&(SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym.scancode = SDL_SCANCODE_H}});
    TURN_UNTIL(remote, remote->input.presses[WIRE_BUTTON_HINTS] == 1);
}

static void it_asks_for_the_first_language_that_the_game_speaks(void **state) {
    (void)state;
    SDL_SetHint(SDL_HINT_PREFERRED_LOCALES, "fr_FR,ja_JP,en");
    assert_string_equal(i18n_tag(label_language()), "ja");
    SDL_SetHint(SDL_HINT_PREFERRED_LOCALES, "en_GB,ja");
    assert_string_equal(i18n_tag(label_language()), "en");
}

#if SDL_VERSION_ATLEAST(2, 24, 0)
static Motors feel(Remote *remote, Motors *motors, WireEvent event) {
    *motors = (Motors){0};
    server_send_event(remote->game->server, remote->game->phones[0].id, event);
    TURN_UNTIL(remote, motors->heavy || motors->light);
    return *motors;
}

static void a_gamepad_steers_looks_and_rumbles(void **state) {
    Remote *remote = *state;
    static Motors motors;
    SDL_Joystick *pad = attach_gamepad(remote, &motors);
    const WireInput *input = &remote->input;
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTY, INT16_MIN);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_RIGHTX, INT16_MAX);
    SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_X, SDL_PRESSED);
    TURN_UNTIL(remote, input->accel[1] < -4 && input->presses[WIRE_BUTTON_DASH] == 1);
    // The finger starts again from the middle, so the camera can go all the way round.
    TURN_UNTIL(remote, input->stroke >= 2 && input->touch[0] > input->touch_start[0] + 0.1f);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_RIGHTX, 0);
    TURN_UNTIL(remote, !input->touching);

    Motors crumb = feel(remote, &motors, (WireEvent){WIRE_EVENT_PICKUP, 0.01f});
    Motors prize = feel(remote, &motors, (WireEvent){WIRE_EVENT_PICKUP, 1});
    Motors bump = feel(remote, &motors, (WireEvent){WIRE_EVENT_BUMP, 1});
    assert_true(crumb.light > UINT16_MAX / 4 && prize.light > 2 * crumb.light && !prize.heavy);
    assert_true(bump.heavy > bump.light);
}
#else
static void a_gamepad_steers_looks_and_rumbles(void **state) {
    (void)state;
    print_message("a virtual gamepad needs SDL 2.24\n");
    skip();
}
#endif

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_asks_for_the_first_language_that_the_game_speaks),
        WINDOW_TEST(the_coach_is_shown_and_h_presses_hints),
        WINDOW_TEST(stick_camera_and_a_button_work_at_once),
        WINDOW_TEST(every_button_can_be_tapped_either_way_up),
        WINDOW_TEST(the_level_follows_the_game_and_trouble_is_shown),
        WINDOW_TEST(a_gamepad_steers_looks_and_rumbles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
