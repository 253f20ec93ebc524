// Which phone has the ball, and what the phones are told. This file stands in for the host.
#include "platform/paths.h"
#include "play/seats.h"
#include "playing.h"
#include "testing.h"

#include <glob.h>

static ServerPhone joined[2];
static int joined_count, pickups_felt[3];
static WireStatus told[3];

int server_phones(Server *server, ServerPhone phones[SERVER_MAX_PHONES]) {
    (void)server;
    memcpy(phones, joined, sizeof joined);
    return joined_count;
}

void server_set_status(Server *server, PhoneId phone, const WireStatus *status) {
    (void)server;
    told[phone] = *status;
}

static bool is_kept[3];

void server_set_care(Server *server, PhoneId phone, ServerCare care) {
    (void)server;
    is_kept[phone] = care.kept;
}

void server_send_event(Server *server, PhoneId phone, WireEvent event) {
    (void)server;
    pickups_felt[phone] += event.type == WIRE_EVENT_PICKUP;
}

// Phone 1 pushes forward, and phone 2 to the right.
static void join(int count) {
    joined_count = count;
    for (int i = 0; i < 2; i++) {
        joined[i] = (ServerPhone){.id = i + 1,
                                  .input = {.sequence = 1, .has_stick = true, .stick = {i, !i}}};
        pickups_felt[i + 1] = 0;
    }
}

static void pass(Seats *seats, Session *session, int frames) {
    for (int frame = 0; frame < frames; frame++) {
        seats_read(seats, session, 1.0 / 60);
        session_advance(session, 1.0 / 60);
        seats_tell(seats, session);
    }
}

static void the_first_phone_plays_and_the_other_watches(void **state) {
    Seats seats = {0};
    join(2);
    pass(&seats, *state, 1);
    assert_int_equal(told[1].phase, WIRE_PHASE_COUNTDOWN);
    pass(&seats, *state, 240);
    assert_true(told[1].phase == WIRE_PHASE_PLAYING && told[1].steering && !told[2].steering);
    assert_true(told[2].picked == 1 && pickups_felt[1] == 1 && pickups_felt[2] == 0);
    // Of the 95 bytes that fit, 93 are whole characters.
    assert_int_equal(strlen(told[1].message), 93);
}

static void a_quiet_phone_keeps_the_ball_until_another_has_waited(void **state) {
    Seats seats = {0};
    join(1);
    pass(&seats, *state, 1);
    joined[0].silent_s = 60;
    pass(&seats, *state, 1);
    assert_true(seats.steerers[0] == 1 && seats.steerer_lost && told[1].move[1] == 0);
    join(2);
    joined[0].silent_s = 9;
    pass(&seats, *state, 9 * 60);
    assert_int_equal(seats.steerers[0], 1);
    joined[0].silent_s = 11;
    pass(&seats, *state, 2 * 60);
    assert_true(seats.steerers[0] == 2 && told[2].move[0] == 1);
    join(0);
    pass(&seats, *state, 1);
    assert_near(glms_vec2_norm(steering_move(&((Session *)*state)->players[0].steering)), 0, 0);
}

static void in_a_party_each_phone_has_a_ball_and_a_bot_takes_over_from_one_that_goes(void **state) {
    Session *session = *state;
    Seats seats = {0};
    playing_make_party(session, PARTY_VERSUS, 2);
    join(1);
    pass(&seats, session, 7 * 60);
    assert_true(told[1].phase == WIRE_PHASE_TITLE && told[1].player == 1 && session->round.bots[1]);
    pass(&seats, session, 4 * 60 + 10);
    join(2);
    pass(&seats, session, 10);
    // The latecomer's grip is taken while the round goes on.
    assert_true(told[1].phase == WIRE_PHASE_PLAYING && told[2].phase == WIRE_PHASE_COUNTDOWN);
    assert_true(told[2].player == 2 && told[2].steering && !session->round.bots[1]);
    assert_true(told[1].move[1] == 1 && told[2].move[0] == 1);
    joined[0].silent_s = 11;
    session->round.stepped_sim->rules.seconds = 0;
    pass(&seats, session, 11 * 60);
    assert_true(session->round.bots[0] && !told[1].steering && told[2].steering);
}

static void its_buttons_pause_resume_and_play_again(void **state) {
    Seats seats = {0};
    join(1);
    pass(&seats, *state, 190);
    const struct {
        WireButton button;
        int frames;
        WirePhase phase;
    } steps[] = {{WIRE_BUTTON_PAUSE, 1, WIRE_PHASE_PAUSED},
                 {WIRE_BUTTON_CONFIRM, 1, WIRE_PHASE_PLAYING},
                 {WIRE_BUTTON_CONFIRM, 200, WIRE_PHASE_TIME_UP},
                 {WIRE_BUTTON_CONFIRM, 1, WIRE_PHASE_COUNTDOWN}};
    for (int i = 0; i < COUNT_OF(steps); i++) {
        joined[0].input.presses[steps[i].button]++;
        pass(&seats, *state, steps[i].frames);
        assert_int_equal(told[1].phase, steps[i].phase);
    }
}

static void each_phone_is_told_the_news_in_its_language(void **state) {
    Session *session = *state;
    Kind *cube = &session->round.sim->level->kinds.items[0];
    const char *long_name = cube->name;
    Seats seats = {0};
    join(2);
    pass(&seats, session, 241);
    cube->name = "Die";
    cube->plural = "Dice";
    const struct {
        const char *language, *name_ja, *pickup, *unlocked;
    } cases[] = {{"ja", "サイコロ", "サイコロ", "サイコロも巻きこめる！"},
                 {"JA-jp", "サイコロ", "サイコロ", "サイコロも巻きこめる！"},
                 {"ja_JP.UTF-8", NULL, "Die", "Dieも巻きこめる！"},
                 {"jam", "サイコロ", "Die", "Now in reach: Dice"},
                 {"", "サイコロ", "Die", "Now in reach: Dice"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        snprintf(joined[1].language, sizeof joined[1].language, "%s", cases[i].language);
        cube->name_ja = cases[i].name_ja;
        session->players[0].news.unlocked_age_s = INFINITY;
        pass(&seats, session, 1);
        assert_string_equal(told[1].message, "Die");
        assert_string_equal(told[2].message, cases[i].pickup);
        news_take(&session->players[0].news, &(Event){.type = EVENT_MILESTONE, .kind = 0});
        pass(&seats, session, 1);
        assert_string_equal(told[2].message, cases[i].unlocked);
    }
    // The name gives way, and not the words after it.
    cube->name_ja = long_name;
    memcpy(joined[1].language, "ja", sizeof "ja");
    pass(&seats, session, 1);
    assert_string_equal(told[2].message + 69, "えも巻きこめる！");
}

static void every_shipped_kind_has_a_japanese_name(void **state) {
    (void)state;
    glob_t files;
    assert_int_equal(glob(paths_shared("assets/kinds/*.json").text, 0, NULL, &files), 0);
    for (size_t i = 0; i < files.gl_pathc; i++) {
        Error error;
        Level *level = level_load_kinds(files.gl_pathv[i], &error);
        require(level, "%s", error.text);
        assert_true(level->kinds.count > 0);
        LIST_EACH (kind, level->kinds)
            require(kind->name_ja, "%s has no \"name_ja\"", kind->id);
        level_destroy(level);
    }
    globfree(&files);
}

static void no_silence_counts_in_a_pause(void **state) {
    Session *session = *state;
    for (Party party = PARTY_NONE; party <= PARTY_TOGETHER; party++) {
        Seats seats = {0};
        playing_make_party(session, party, 0);
        join(2);
        while (session->phase != PHASE_PLAYING)
            pass(&seats, session, 1);
        pass(&seats, session, 60);
        double diameter_m = session->round.sim->balls[0].diameter_m;
        session_act(session, ACTION_PAUSE);
        joined[0].silent_s = 100;
        pass(&seats, session, 100 * 60);
        session_act(session, ACTION_PAUSE);
        pass(&seats, session, 10);
        assert_true(seats.steerers[0] == 1 && is_kept[1]);
        assert_true(diameter_m > 0.25 && session->round.sim->balls[0].diameter_m == diameter_m);
    }
}

static void two_phones_that_go_quiet_together_keep_their_own_balls(void **state) {
    Session *session = *state;
    for (int first_back = 0; first_back < 2; first_back++) {
        Seats seats = {0};
        playing_make_party(session, PARTY_VERSUS, 0);
        join(2);
        while (session->phase != PHASE_PLAYING)
            pass(&seats, session, 1);
        session->round.stepped_sim->rules.seconds = 0;
        joined[0].silent_s = joined[1].silent_s = 13;
        pass(&seats, session, 13 * 60);
        joined[first_back].silent_s = 0;
        pass(&seats, session, 60);
        joined[!first_back].silent_s = 0;
        pass(&seats, session, 1);
        assert_int_equal(session->phase, PHASE_PLAYING);
        assert_true(told[1].player == 1 && told[2].player == 2);
    }
}

static void a_phone_is_told_the_goal_and_how_a_party_ended(void **state) {
    Session *session = *state;
    const struct {
        Party party;
        bool moves;
        const char *goal, *headlines[2], *summary;
    } cases[] = {{PARTY_VERSUS,
                  true,
                  "Be first to 9.00 m, or biggest",
                  {"You win!", "Player 1 wins!"},
                  "2nd of 2 in the party"},
                 {PARTY_VERSUS,
                  false,
                  "Be first to 9.00 m, or biggest",
                  {"A draw!", "A draw!"},
                  "1st of 2 in the party"},
                 {PARTY_TOGETHER,
                  true,
                  "Reach 9.00 m together",
                  {"Time's up!", "Time's up!"},
                  "Together: 31.5 cm of 9.00 m"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Seats seats = {0};
        playing_make_party(session, cases[i].party, 0);
        join(2);
        joined[0].input.has_stick = cases[i].moves;
        joined[1].input.has_stick = false;
        while (session->phase != PHASE_RESULT)
            pass(&seats, session, 1);
        assert_string_equal(told[1].goal, cases[i].goal);
        assert_string_equal(told[1].headline, cases[i].headlines[0]);
        assert_string_equal(told[2].headline, cases[i].headlines[1]);
        assert_string_equal(told[2].summary, cases[i].summary);
        assert_int_equal(told[1].phase == WIRE_PHASE_WON, i == 0);
    }
}

static void tap(Seats *seats, Session *session, int button, int frames_after) {
    joined[0].input.presses[button]++;
    pass(seats, session, frames_after);
}

static void a_double_tap_on_a_level_chooses_nothing_in_the_next_list(void **state) {
    Session *session = *state;
    static Lobby lobby;
    lobby_open(session->lobby = &lobby, NULL);
    Seats seats = {0};
    join(1);
    while (session->phase != PHASE_PLAYING)
        pass(&seats, session, 1);
    tap(&seats, session, WIRE_BUTTON_PAUSE, 1);
    tap(&seats, session, WIRE_BUTTON_MENU, 60);
    tap(&seats, session, WIRE_BUTTON_FIRST_ROW + 1, 10);
    assert_int_equal(lobby.page, LOBBY_MODES);
    tap(&seats, session, WIRE_BUTTON_FIRST_ROW + 1, 60);
    assert_int_equal(lobby.page, LOBBY_MODES);
    tap(&seats, session, WIRE_BUTTON_FIRST_ROW, 1);
    assert_int_equal(lobby.page, LOBBY_GIVE_UP);

    // One slow frame is wait enough, as the phone had the list before that frame was drawn.
    joined[0].input.presses[WIRE_BUTTON_FIRST_ROW]++;
    seats_read(&seats, session, 0.6);
    assert_true(lobby.wants_round);
    lobby_close(&lobby);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(a_double_tap_on_a_level_chooses_nothing_in_the_next_list,
                                        playing_start, playing_end),
        cmocka_unit_test_setup_teardown(no_silence_counts_in_a_pause, playing_start, playing_end),
        cmocka_unit_test_setup_teardown(two_phones_that_go_quiet_together_keep_their_own_balls,
                                        playing_start, playing_end),
        cmocka_unit_test_setup_teardown(a_phone_is_told_the_goal_and_how_a_party_ended,
                                        playing_start, playing_end),
        cmocka_unit_test_setup_teardown(
            in_a_party_each_phone_has_a_ball_and_a_bot_takes_over_from_one_that_goes, playing_start,
            playing_end),
        cmocka_unit_test_setup_teardown(the_first_phone_plays_and_the_other_watches, playing_start,
                                        playing_end),
        cmocka_unit_test_setup_teardown(a_quiet_phone_keeps_the_ball_until_another_has_waited,
                                        playing_start, playing_end),
        cmocka_unit_test_setup_teardown(its_buttons_pause_resume_and_play_again, playing_start,
                                        playing_end),
        cmocka_unit_test_setup_teardown(each_phone_is_told_the_news_in_its_language, playing_start,
                                        playing_end),
        cmocka_unit_test(every_shipped_kind_has_a_japanese_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
