// What is drawn over a round, off screen. This file stands in for the typesetter, to keep the
// words.
#include "gfx/typeset.h"
#include "gfx/window.h"
#include "play/places.h"
#include "playing.h"
#include "quoted.h"
#include "scratch.h"
#include "testing.h"
#include "view/internal.h"

enum { WIDTH = 320, HEIGHT = 180 };

static Window window;
static RenderTarget target;

static Path words; // each with a bar after it

Typesetter *typeset_create(Fonts *fonts) {
    (void)fonts;
    return NULL;
}

void typeset_destroy(Typesetter *typesetter) {
    (void)typesetter;
}

const TextLine *typeset_line(Typesetter *typesetter, const char *text) {
    (void)typesetter;
    static const TextLine BLANK = {.width = 1};
    words = paths_format("%s%s|", words.text, text);
    return &BLANK;
}

static int set_up(void **state) {
    (void)state;
    Error error;
    require(window_open(&window, "", WIDTH, HEIGHT, true, &error), "%s", error.text);
    target_begin(&target, WIDTH, HEIGHT);
    return 0;
}

static int tear_down(void **state) {
    (void)state;
    target_destroy(&target);
    window_close(&window);
    return 0;
}

// The goal's miniature is the one on the right.
static const char *goal_on_show(Screens *screens, const Session *session) {
    screens_draw_page(screens, session, &target, session->phase_s, false);
    const Page *page = &screens->page;
    for (int i = 0; i < page->portrait_count; i++) {
        if (page->portraits[i].rect.x > page->size.x / 2)
            return page->sim->level->kinds.items[page->portraits[i].kind].id;
    }
    return "none";
}

static void the_kinds_of_a_goal_take_turns_even_with_reduced_motion(void **state) {
    (void)state;
    Path level = scratch_write_text(
        "two.json", quoted_json("{'ball': {}, 'rules': {'goal_kinds': ['cube', 'slab']},"
                                " 'scenery': [" QUOTED_FLOOR "],"
                                " 'kinds': {'cube': {'parts': [{'box': [0.03, 0.03, 0.03]}]},"
                                "           'slab': {'parts': [{'box': [0.03, 0.01, 0.03]}]}},"
                                " 'props': [{'kind': 'cube', 'at': [1, 0, 0]},"
                                "           {'kind': 'slab', 'at': [-1, 0, 0]}]}"));
    static Session session;
    static Lobby lobby;
    Error error;
    require(session_open(&session, &(RoundOptions){.level = level.text, .seed = -1}, &error), "%s",
            error.text);
    lobby_open(session.lobby = &lobby, NULL);
    lobby_prefer(&lobby, PREFER_REDUCED_MOTION, true);
    Screens *screens = screens_create(session.round.level, false, &error);
    require(screens, "%s", error.text);

    session_choose(&session, CHOICE_PLAY);
    playing_pass(&session, 60, 60);
    const char *const turns[] = {"cube", "slab", "cube"};
    for (int i = 0; i < COUNT_OF(turns); i++, playing_pass(&session, 4 * 60, 60))
        assert_string_equal(goal_on_show(screens, &session), turns[i]);
    assert_true(session_reduces_motion(&session));

    screens_destroy(screens);
    assert_true(session_close(&session, &error));
    lobby_close(&lobby);
}

static void standings_have_ranks_and_no_player_number_reads_as_one(void **state) {
    Session *session = *state;
    playing_make_party(session, PARTY_VERSUS, 0);
    for (int place = 0; place < 2; place++)
        places_assign(session, place, (Holder){DEVICE_PAD, place + 1}, "");
    session_choose(session, CHOICE_PLAY);
    while (session->phase != PHASE_RESULT)
        playing_pass(session, 1, 60);
    Error error;
    Screens *screens = screens_create(session->round.level, false, &error);
    require(screens, "%s", error.text);
    words = (Path){""};
    screens_draw_page(screens, session, &target, 0, false);
    screens_destroy(screens);
    // Nobody has moved.
    const char *const wanted[] = {"A draw!|", "|1st|", "|P1|", "|P2|"};
    for (int i = 0; i < COUNT_OF(wanted); i++)
        assert_contains(words.text, wanted[i]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(standings_have_ranks_and_no_player_number_reads_as_one,
                                        playing_start, playing_end),
        cmocka_unit_test(the_kinds_of_a_goal_take_turns_even_with_reduced_motion),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
