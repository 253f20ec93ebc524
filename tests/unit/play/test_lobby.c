// What the game remembers at home, and its menu.
#include "overhear.h"
#include "play/status.h"
#include "playing.h"
#include "scratch.h"
#include "testing.h"

static Lobby lobby;

static void open_with(const char *folder, const char *text) {
    scratch_write_text(paths_format("%s/home.json", folder).text, text);
    lobby_open(&lobby, scratch_path(folder).text);
}

static FileData read_whole(const char *path) {
    FileData data;
    Error error;
    require(file_read(path, 1, &data, &error), "%s", error.text);
    return data;
}

static void assert_holds(const char *name, const char *text) {
    FileData data = read_whole(scratch_path(name).text);
    assert_string_equal(data.bytes, text);
    free(data.bytes);
}

static void format_1_opens_whole_and_is_written_back_as_format_2(void **state) {
    (void)state;
    FileData sample = read_whole(SOURCE_ROOT "/tests/unit/samples/home-1.json");
    open_with("sample", sample.bytes);
    assert_string_equal(lobby_usual_level(&lobby), "garden");
    assert_true(lobby_language(&lobby) == i18n_language("ja") && lobby_feel(&lobby).inverts_turn);
    assert_int_equal(lobby_feel(&lobby).keenness, 1);
    lobby_back(&lobby);
    assert_string_equal(lobby_menu(&lobby, false).rows[1].detail, "Won in 1:11");
    collection_open(&lobby.collection, &lobby.save_file);
    assert_true(lobby.collection.entries.count > 200);
    assert_string_equal(
        lobby.collection.entries.items[lobby.collection.entries.count - 1].found.name, "Mascot");
    remove(scratch_path("sample/home.json").text);
    lobby.save_file.changed = true;
    lobby_close(&lobby);
    const char *rest = strchr(sample.bytes, ',');
    assert_holds("sample/home.json",
                 paths_format("{\"format\":2%.*s,\"presents\":[],\"wearing\":\"nothing\"}\n",
                              (int)(strrchr(rest, '}') - rest), rest)
                     .text);
    free(sample.bytes);
}

static void format_2_opens_whole_and_is_written_back_alike(void **state) {
    (void)state;
    FileData sample = read_whole(SOURCE_ROOT "/tests/unit/samples/home-2.json");
    open_with("two", sample.bytes);
    assert_int_equal(journey_stars_in(&lobby.save_file, 0, SHIPPED_MISSION_COUNT), 5);
    assert_true(lobby.save_file.has_hat[1] && lobby.save_file.wearing == 2);
    remove(scratch_path("two/home.json").text);
    lobby.save_file.changed = true;
    lobby_close(&lobby);
    assert_holds("two/home.json", sample.bytes);
    free(sample.bytes);
}

static void mark_props_of(const char *name, const Level *kinds, bool *is_placed) {
    Error error;
    Level *level = level_load(name, &error);
    require(level, "%s", error.text);
    bool *is_used = memory_zeroed((size_t)level->kinds.count, sizeof *is_used);
    LIST_EACH (prop, level->props)
        is_used[prop->kind] = true;
    LIST_EACH (scatter, level->scatters)
        is_used[scatter->kind] = true;
    for (int own = 0; own < level->kinds.count; own++) {
        const Kind *kind = &level->kinds.items[own];
        for (int i = 0; i < kinds->kinds.count && is_used[own] && !kind->power; i++)
            is_placed[i] |= strcmp(kinds->kinds.items[i].id, kind->id) == 0;
    }
    free(is_used);
    level_destroy(level);
}

static void the_book_has_room_for_just_the_kinds_that_the_levels_hold(void **state) {
    (void)state;
    Collection book = {0};
    collection_open(&book, &(SaveFile){0});
    bool is_placed[1000] = {false}, is_listed[1000] = {false};
    require(book.kinds && book.kinds->kinds.count < COUNT_OF(is_placed), "too many kinds");
    for (int i = 0; i < SHIPPED_LEVEL_COUNT; i++)
        mark_props_of(SHIPPED_LEVELS[i].key, book.kinds, is_placed);
    for (int i = 0; i < SHIPPED_MISSION_COUNT; i++)
        mark_props_of(SHIPPED_MISSIONS[i].key, book.kinds, is_placed);
    LIST_EACH (entry, book.entries)
        is_listed[entry->kind] = true;
    for (int i = 0; i < book.kinds->kinds.count; i++)
        require(is_listed[i] == is_placed[i], "%s is %s", book.kinds->kinds.items[i].id,
                is_placed[i] ? "placed, and not in the book" : "in the book, and never placed");
    collection_destroy(&book);
}

static void a_file_that_cannot_be_read_is_never_lost(void **state) {
    (void)state;
    static const char *const CASES[][3] = {
        {"cut", "{\"format\": 1, \"best\": [", "cut/home.json.damaged-1"},
        {"odd", "{\"settings\": {\"music\": 300}}", "odd/home.json.damaged-1"},
        {"later", "{\"format\": 3}", "later/home.json"}};
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        overhear_start();
        open_with(CASES[i][0], CASES[i][1]);
        assert_contains(overhear_stop(), "home.json");
        assert_string_equal(lobby_usual_level(&lobby), "desk");
        lobby_prefer(&lobby, PREFER_HINTS, false);
        lobby_close(&lobby);
        assert_holds(CASES[i][2], CASES[i][1]);
    }
}

static void a_win_beats_any_loss_and_a_quicker_win_a_slower(void **state) {
    (void)state;
    lobby_open(&lobby, NULL);
    const struct {
        Best result;
        bool is_best;
    } rounds[] = {{{"desk", MODE_TIMED, false, 180, 0.2, 0, 0}, true},
                  {{"desk", MODE_TIMED, false, 180, 0.1, 0, 0}, false},
                  {{"desk", MODE_RACE, false, 180, 0.1, 0, 0}, true},
                  {{"desk", MODE_TIMED, true, 170, 0.1, 0, 0}, true},
                  {{"desk", MODE_TIMED, false, 10, 9, 0, 0}, false},
                  {{"desk", MODE_TIMED, true, 171, 9, 0, 0}, false},
                  {{"desk", MODE_TIMED, true, 169, 0.1, 0, 0}, true},
                  {{"desk", MODE_SCORED, true, 1, 1, 2, 50}, true},
                  {{"desk", MODE_SCORED, true, 1, 9, 2, 51}, false},
                  {{"desk", MODE_SCORED, true, 9, 1, 2, 49}, true},
                  {{"desk", MODE_SCORED, true, 1, 1, 1, 10}, false},
                  {{"desk", MODE_SCORED, false, 1, 9, 0, 1}, false}};
    for (int i = 0; i < COUNT_OF(rounds); i++)
        assert_int_equal(save_file_note_result(&lobby.save_file, rounds[i].result, MISSION_RACE),
                         rounds[i].is_best);
    lobby_close(&lobby);
}

static void act(Session *session, const Action *actions, int count) {
    for (int i = 0; i < count; i++)
        session_act(session, actions[i]);
    playing_pass(session, 1, 60);
}

#define ACT(session, ...) act(session, (Action[]){__VA_ARGS__}, COUNT_OF(((Action[]){__VA_ARGS__})))

static void keys_change_a_setting_and_choose_a_race(void **state) {
    Session *session = *state;
    lobby_open(session->lobby = &lobby, NULL);
    ACT(session, ACTION_NEXT, ACTION_CONFIRM, ACTION_PREVIOUS, ACTION_PREVIOUS, ACTION_CONFIRM,
        ACTION_CONFIRM, ACTION_NEXT, ACTION_RIGHT);
    steering_offer(&session->players[0].steering, DEVICE_PHONE, (Intent){.move = {{0, 1}}});
    assert_near(steering_move(&session->players[0].steering).y, -1, 0);
    ACT(session, ACTION_BACK, ACTION_BACK, ACTION_NEXT, ACTION_NEXT, ACTION_NEXT, ACTION_NEXT,
        ACTION_CONFIRM, ACTION_NEXT, ACTION_CONFIRM);
    assert_int_equal(session->phase, PHASE_TITLE);
    assert_true(lobby.wants_round);
    RoundConfig config = lobby_round_config(&lobby);
    assert_string_equal(config.level_name, "room-3min");

    // The menu's choice is the last word, on a reload too.
    session->round.options.sets = (OptionList){{"seconds=30"}, 1};
    config.level = session->round.config.level;
    Error error;
    assert_true(session_begin_round(session, &config, &error));
    assert_near(session->round.sim->rules.seconds, 0, 0);
    assert_true(session_reload(session, level_load(session->round.level->path, &error), &error));
    assert_near(session->round.sim->rules.seconds, 0, 0);
    lobby_close(&lobby);
}

static void a_round_adds_to_the_collection_and_the_bests(void **state) {
    Session *session = *state;
    lobby_open(session->lobby = &lobby, NULL);
    lobby_adopt(&lobby, "mine.json", session->round.level);
    session_choose(session, CHOICE_PLAY);
    steering_offer(&session->players[0].steering, DEVICE_KEYS, (Intent){.move = {{0, 1}}});
    playing_pass(session, 130, 60);
    assert_true(lobby.is_new_best && save_file_best(&lobby.save_file, "mine.json", MODE_TIMED));
    assert_int_equal(save_file_collected(&lobby.save_file, "cube")->count, 1);
    assert_contains(status_of(session, 0, LANGUAGE_ENGLISH).summary, "A new best!");
    lobby_close(&lobby);
}

static void ones_own_levels_are_listed_page_by_page_with_their_bests(void **state) {
    (void)state;
    Path last = {""};
    for (int i = 0; i < LOBBY_OWN_LEVELS_A_PAGE + 1; i++)
        last = scratch_write_text(
            paths_format("own/levels/%d.json", i).text,
            paths_format("{\"name\": \"Yard %d\", \"author\": \"Ann\"}", i).text);
    scratch_write_text("own/levels/kinds.json", "{\"kinds\": {}}");
    last = paths_resolved(last.text);
    Path folder = scratch_path("own");
    lobby_open(&lobby, folder.text);
    save_file_note_result(&lobby.save_file, (Best){last.text, MODE_FREE, true, .seconds = 61},
                          MISSION_NONE);
    lobby_show_own_levels(&lobby, NULL);
    assert_int_equal(lobby_menu(&lobby, LANGUAGE_ENGLISH).row_count, WIRE_MOST_ROWS);
    lobby_choose(&lobby, WIRE_MOST_ROWS - 2, 1);
    WireMenu menu = lobby_menu(&lobby, LANGUAGE_ENGLISH);
    assert_int_equal(menu.row_count, 4);
    assert_string_equal(menu.rows[1].label, "Yard 7");
    assert_string_equal(menu.rows[1].detail, "Won in 1:01 · Ann");
    lobby_choose(&lobby, 1, 1);
    assert_string_equal(lobby_round_config(&lobby).level_name, last.text);
    lobby_back(&lobby);
    assert_string_equal(lobby_menu(&lobby, LANGUAGE_ENGLISH).rows[lobby.selected].label, "Yard 7");
    lobby_close(&lobby);
}

static void every_row_of_every_page_has_its_japanese(void **state) {
    (void)state;
    lobby_open(&lobby, NULL);
    for (lobby.page = LOBBY_LEVELS_PAGE; lobby.page < LOBBY_PAGE_COUNT; lobby.page++) {
        lobby.playing.level = LOBBY_FIRST_MISSION;
        WireMenu menu = lobby_menu(&lobby, i18n_language("ja"));
        assert_true(menu.title[0] & 0x80);
        for (int i = 0; i < menu.row_count; i++)
            require(menu.rows[i].label[0] & 0x80, "\"%s\" is in English", menu.rows[i].label);
    }
    lobby_close(&lobby);
}

static void a_paused_round_is_given_up_only_when_asked_and_not_by_a_double_tap(void **state) {
    Session *session = *state;
    lobby_open(session->lobby = &lobby, NULL);
    session_choose(session, CHOICE_PLAY);
    ACT(session, ACTION_PAUSE, ACTION_LOBBY);
    session_age_list(session, 0.5);
    assert_false(session_ignores_taps(session));
    lobby_choose(&lobby, 1, 1);
    for (int frame = 0; frame < 20; frame++) {
        assert_true(session_ignores_taps(session));
        playing_pass(session, 1, 60);
        session_age_list(session, 1.0 / 60);
    }

    lobby_choose(&lobby, 0, 1);
    assert_false(lobby.wants_round);
    assert_string_equal(lobby_menu(&lobby, false).title, "Give up the paused round?");
    ACT(session, ACTION_PREVIOUS, ACTION_CONFIRM);
    assert_true(lobby.wants_round);
    lobby_close(&lobby);
}

static void a_flag_holds_through_the_settings_until_its_row_is_changed(void **state) {
    Session *session = *state;
    lobby_open(session->lobby = &lobby, NULL);
    lobby.given[PREFER_HINTS] = 0;
    lobby.given[PREFER_MUSIC] = 20;
    lobby.page = LOBBY_SETTINGS;
    playing_pass(session, 1, 60);
    assert_false(session->round.hints);
    assert_string_equal(lobby_menu(&lobby, false).rows[PREFER_HINTS].detail, "Off");
    lobby_choose(&lobby, PREFER_HINTS, 1);
    lobby_choose(&lobby, PREFER_MUSIC, 1);
    playing_pass(session, 1, 60);
    assert_true(session->round.hints && lobby_preference(&lobby, PREFER_MUSIC) == 40);
    lobby_close(&lobby);
}

static void a_phone_is_told_of_reduced_motion(void **state) {
    Session *session = *state;
    lobby_open(session->lobby = &lobby, NULL);
    for (int is_on = 0; is_on < 2; is_on++) {
        lobby_prefer(&lobby, PREFER_REDUCED_MOTION, is_on);
        assert_int_equal(status_of(session, 0, LANGUAGE_ENGLISH).reduces_motion, is_on);
    }
    lobby_close(&lobby);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(a_phone_is_told_of_reduced_motion, playing_start,
                                        playing_end),
        cmocka_unit_test_setup_teardown(
            a_paused_round_is_given_up_only_when_asked_and_not_by_a_double_tap, playing_start,
            playing_end),
        cmocka_unit_test_setup_teardown(a_flag_holds_through_the_settings_until_its_row_is_changed,
                                        playing_start, playing_end),
        cmocka_unit_test(format_1_opens_whole_and_is_written_back_as_format_2),
        cmocka_unit_test(format_2_opens_whole_and_is_written_back_alike),
        cmocka_unit_test(the_book_has_room_for_just_the_kinds_that_the_levels_hold),
        cmocka_unit_test(a_file_that_cannot_be_read_is_never_lost),
        cmocka_unit_test(a_win_beats_any_loss_and_a_quicker_win_a_slower),
        cmocka_unit_test_setup_teardown(keys_change_a_setting_and_choose_a_race, playing_start,
                                        playing_end),
        cmocka_unit_test_setup_teardown(a_round_adds_to_the_collection_and_the_bests, playing_start,
                                        playing_end),
        cmocka_unit_test(ones_own_levels_are_listed_page_by_page_with_their_bests),
        cmocka_unit_test(every_row_of_every_page_has_its_japanese),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
