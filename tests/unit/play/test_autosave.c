// A long round at home is kept, and taken up again.
#include "core/saved_file.h"
#include "overhear.h"
#include "playing.h"
#include "scratch.h"
#include "testing.h"

#define PANTRY SOURCE_ROOT "/tests/unit/samples/saved-round.level.json"

static Session session;
static Lobby lobby;

// As the game does at home.
static void launch(const char *folder_name) {
    static Path folder;
    folder = scratch_path(folder_name);
    Error error;
    lobby_open(&lobby, folder.text);
    require(session_open(&session, &(RoundOptions){.level = PANTRY, .seed = -1}, &error), "%s",
            error.text);
    session_keep_ghosts(&session, folder.text);
    session.lobby = &lobby;
    lobby_adopt(&lobby, round_level_source(&session.round).text, session.round.level);
    session_keep_rounds(&session);
}

static void quit(void) {
    assert_true(session_close(&session, &(Error){""}));
    lobby_close(&lobby);
    saves_try_now();
}

static void play_for(int seconds) {
    session_choose(&session, CHOICE_PLAY);
    while (session.phase == PHASE_COUNTDOWN)
        playing_pass(&session, 1, 10);
    for (int frame = 0; frame < 10 * seconds; frame++) {
        steering_offer(&session.players[0].steering, DEVICE_KEYS,
                       (Intent){.move = {{0, frame < 20 ? 1 : 0}}});
        playing_pass(&session, 1, 10);
    }
}

static void a_short_round_is_not_kept(void **state) {
    (void)state;
    launch("short");
    play_for(AUTOSAVE_FROM_S - 5);
    quit();
    launch("short");
    assert_int_equal(session.round.sim->tick, 0);
    quit();
}

static void a_long_round_goes_on_from_where_it_was_left(void **state) {
    (void)state;
    launch("long");
    play_for(AUTOSAVE_FROM_S + 5);
    int tick = session.round.sim->tick, picked = session.round.sim->balls[0].picked_count;
    assert_true(picked > 0);
    quit();
    launch("long");
    assert_int_equal(session.phase, PHASE_TITLE);
    assert_int_equal(session_menu(&session).items[0], CHOICE_RESUME);
    session_choose(&session, CHOICE_PLAY); // as a phone does, perhaps twice
    play_for(1);
    assert_int_equal(session.round.sim->tick, tick + SIM_TICK_HZ);
    assert_true(session.round.sim->balls[0].picked_count >= picked);
    quit();
}

static void a_crash_loses_only_the_last_moments(void **state) {
    (void)state;
    launch("crash");
    play_for(AUTOSAVE_FROM_S + AUTOSAVE_EVERY_S + 5);
    int tick = session.round.sim->tick;
    session.autosave = (Autosave){0};
    quit();
    launch("crash");
    assert_in_range(session.round.sim->tick, tick - AUTOSAVE_EVERY_S * SIM_TICK_HZ, tick - 1);
    quit();
}

static void another_level_can_be_chosen_with_no_loss_and_starting_over_ends_it(void **state) {
    (void)state;
    launch("menu");
    play_for(AUTOSAVE_FROM_S + 5);
    session_act(&session, ACTION_PAUSE);
    playing_pass(&session, 1, 10);
    assert_false(lobby.has_round);
    int tick = session.round.sim->tick;
    RoundConfig config = session.round.config;
    assert_true(session_begin_round(&session, &config, &(Error){""}));
    assert_true(session_is_resuming(&session) && session.round.sim->tick == tick);
    session_choose(&session, CHOICE_RESTART);
    assert_int_equal(session.round.sim->tick, 0);
    quit();
    launch("menu");
    assert_int_equal(session.round.sim->tick, 0);
    quit();
}

static void a_later_versions_file_is_left_alone(void **state) {
    (void)state;
    launch("later");
    Path path = session.autosave.path;
    quit();
    assert_true(saves_write(path.text, "{\"format\": 2}", 13, &(Error){""}));
    overhear_start();
    launch("later");
    assert_contains(overhear_stop(), "left alone");
    play_for(AUTOSAVE_FROM_S + 5);
    quit();
    FileData data;
    require(file_read(path.text, 1, &data, &(Error){""}), "the file is gone");
    assert_string_equal(data.bytes, "{\"format\": 2}");
    free(data.bytes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_short_round_is_not_kept),
        cmocka_unit_test(a_long_round_goes_on_from_where_it_was_left),
        cmocka_unit_test(a_crash_loses_only_the_last_moments),
        cmocka_unit_test(another_level_can_be_chosen_with_no_loss_and_starting_over_ends_it),
        cmocka_unit_test(a_later_versions_file_is_left_alone)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
