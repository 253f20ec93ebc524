// korokoro-remote's window at a stand: what it shows for each ticket, and what presses wish.
#include "core/memory.h"
#include "platform/clock.h"
#include "window_rig.h"

#include <string.h>

static void enter_stage(Remote *remote, WireStage stage) {
    remote->ticket.stage = stage;
    snprintf(remote->ticket.name, sizeof remote->ticket.name, "Ada");
    TURN_UNTIL(remote, remote->session.visit.has_arrived &&
                           (int)remote->window.stand_screens.stage == (int)stage);
}

// These are all the wishes since the last call.
static void expect_wishes(Remote *remote, const char *wanted) {
    turn(remote);
    TURN_UNTIL(remote, !korokoro_wishes_waiting(remote->session.client));
    assert_string_equal(remote->wishes, wanted);
    remote->wishes[0] = '\0';
}

static void press(SDL_Keycode key) {
    SDL_PushEvent(
        &(SDL_Event){.key = {.type = SDL_KEYDOWN,
                             .keysym = {.scancode = SDL_GetScancodeFromKey(key), .sym = key}}});
}

static void type(Remote *remote, const char *text) {
    turn(remote);
    SDL_Event event = {.text.type = SDL_TEXTINPUT};
    SDL_strlcpy(event.text.text, text, sizeof event.text.text);
    SDL_PushEvent(&event);
}

static const char *line(const Remote *remote, int index) {
    return remote->window.stand_screens.sheet.lines[index].text;
}

static void any_press_answers_a_call_and_none_reaches_the_ball(void **state) {
    Remote *remote = *state;
    enter_stage(remote, WIRE_STAGE_WAITING);
    expect_wishes(remote, "ready, ");
    const uint32_t sent = remote->session.newest_sent;
    press(SDLK_SPACE);
    expect_wishes(remote, "");

    enter_stage(remote, WIRE_STAGE_CALLED);
    TURN_UNTIL(remote, remote->window.chime.device && remote->window.rumble.until_s > 0);
    const SDL_Color flash = {0xfe, 0xd3, 0x4c, 0xff};
    TURN_UNTIL(remote, has_colour_at(remote, (SDL_FPoint){1, 1}, flash));
    TURN_UNTIL(remote, !has_colour_at(remote, (SDL_FPoint){1, 1}, flash));
    const SDL_Event presses[] = {
        {.key = {.type = SDL_KEYDOWN,
                 .keysym = {.scancode = SDL_SCANCODE_SPACE, .sym = SDLK_SPACE}}},
        {.button = {.type = SDL_MOUSEBUTTONDOWN, .button = SDL_BUTTON_RIGHT}},
        {.tfinger.type = SDL_FINGERDOWN},
        {.cbutton = {.type = SDL_CONTROLLERBUTTONDOWN, .button = SDL_CONTROLLER_BUTTON_X}}};
    for (int i = 0; i < COUNT_OF(presses); i++) {
        SDL_Event event = presses[i];
        SDL_PushEvent(&event);
        expect_wishes(remote, "ready, ");
    }
    assert_int_equal(remote->session.newest_sent, sent);

    enter_stage(remote, WIRE_STAGE_PLAYING);
    TURN_UNTIL(remote, remote->input.sequence > sent);
    assert_true(!remote->input.presses[WIRE_BUTTON_DASH] && !remote->input.stroke);
    remote->ticket.seconds = 6.5f;
    TURN_UNTIL(remote, strcmp(remote->window.hud.banner.text, "Still there? 7") == 0);
}

static void a_name_is_typed_while_the_place_is_held(void **state) {
    Remote *remote = *state;
    enter_stage(remote, WIRE_STAGE_WAITING);
    expect_wishes(remote, "ready, ");
    remote->ticket.name_verdict = WIRE_NAME_TOO_LONG;
    press(SDLK_n);
    type(remote, "lみおん");
    press(SDLK_l);
    press(SDLK_BACKSPACE);
    press(SDLK_RETURN);
    expect_wishes(remote, "set-up, rename lみお, ");
    assert_string_equal(line(remote, 2), "That name is too long");

    remote->ticket.name_verdict = WIRE_NAME_FINE;
    press(SDLK_RETURN);
    TURN_UNTIL(remote, !remote->window.stand_screens.naming);
    expect_wishes(remote, "rename lみお, ready, ");

    // With no place there is nothing to hold, and READY would take one.
    enter_stage(remote, WIRE_STAGE_VISITING);
    press(SDLK_n);
    press(SDLK_ESCAPE);
    expect_wishes(remote, "");
    assert_false(remote->window.closed || remote->window.stand_screens.naming);
}

static void buttons_can_be_tapped_and_the_house_phone_cannot_be_closed(void **state) {
    Remote *remote = *state;
    const RemoteWindow *window = &remote->window;
    remote->ticket.house = true;
    enter_stage(remote, WIRE_STAGE_VISITING);
    press(SDLK_ESCAPE);
    expect_wishes(remote, "");
    assert_false(window->closed);
    assert_int_equal(window->stand_screens.sheet.button_count, 1);
    touch(remote, SDL_FINGERDOWN, 1, (SDL_FPoint){1, 1});
    expect_wishes(remote, "ready, ");

    enter_stage(remote, WIRE_STAGE_WAITING);
    touch(remote, SDL_FINGERDOWN, 1, (SDL_FPoint){1, 1});
    for (int press = 0; press < 3; press++) { // the second is half of a double tap
        expect_wishes(remote, "");
        clock_sleep(press == 2 ? 0.5 : 0);
        touch(remote, SDL_FINGERDOWN, 2 + press,
              layout_centre(sheet_view_button(&window->stand_screens.sheet, &window->layout, 1)));
    }
    expect_wishes(remote, "leave, ");
}

static void places_waits_and_results_are_put_in_words(void **state) {
    (void)state;
    const struct {
        int place;
        float seconds;
        const char *heading, *wait;
    } cases[] = {{1, 60, "You are next", "Under a minute, Ada"},
                 {2, 61, "You are 2nd in the queue", "About 2 minutes, Ada"},
                 {13, 600, "You are 13th in the queue", "About 10 minutes, Ada"},
                 {101, 601, "You are 101st in the queue", "About 11 minutes, Ada"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const KorokoroTicket ticket = {.stage = KOROKORO_STAGE_WAITING,
                                       .place = cases[i].place,
                                       .seconds = cases[i].seconds,
                                       .name = "Ada"};
        Sheet sheet = sheet_of_ticket(&ticket, false, "");
        assert_string_equal(sheet.lines[0].text, cases[i].heading);
        assert_string_equal(sheet.lines[1].text, cases[i].wait);
    }
    const KorokoroResult result = {7,  true, 1.2f, 96, 3, 17, "As big as a bed", "Cat\n%s\nC\nD\nE",
                                   "", ""};
    const KorokoroTicket ticket = {
        .stage = KOROKORO_STAGE_FINISHED, .name = "%n", .result = &result};
    const char *const lines[] = {"You did it, %n!",
                                 "1.20 m",
                                 "As big as a bed",
                                 "3rd of 17 today",
                                 "96 things rolled up",
                                 "Cat",
                                 "%s",
                                 "C",
                                 "D",
                                 "Saved"};
    Sheet sheet = sheet_of_ticket(&ticket, true, "Saved");
    assert_int_equal(sheet.line_count, COUNT_OF(lines));
    for (int i = 0; i < COUNT_OF(lines); i++)
        assert_string_equal(sheet.lines[i].text, lines[i]);
    assert_int_equal(sheet.buttons[1].action, SHEET_SAVE);
}

static void a_call_that_is_answered_stops_flashing(void **state) {
    (void)state;
    KorokoroTicket ticket = {.stage = KOROKORO_STAGE_CALLED, .name = "Ada"};
    assert_int_equal(sheet_of_ticket(&ticket, false, "").backdrop, SHEET_FLASHING);
    ticket.has_answered = true;
    Sheet sheet = sheet_of_ticket(&ticket, false, "");
    assert_string_equal(sheet.lines[0].text, "You're in, Ada!");
    assert_int_not_equal(sheet.backdrop, SHEET_FLASHING);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_call_that_is_answered_stops_flashing),
        cmocka_unit_test(places_waits_and_results_are_put_in_words),
        WINDOW_TEST(any_press_answers_a_call_and_none_reaches_the_ball),
        WINDOW_TEST(a_name_is_typed_while_the_place_is_held),
        WINDOW_TEST(buttons_can_be_tapped_and_the_house_phone_cannot_be_closed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
