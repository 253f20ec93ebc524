// Missions from the menu, by keys or a pad: stars, the host, presents, and the replays that are
// kept.
#include "core/saved_file.h"
#include "play/host.h"
#include "play/result_text.h"
#include "play/status.h"
#include "playing.h"
#include "quoted.h"
#include "scratch.h"
#include "sim/missions.h"
#include "testing.h"

static Lobby lobby;
static Session session;
static Error error;

static void earn(int mission, int stars) {
    save_file_note_result(&lobby.save_file,
                          (Best){SHIPPED_MISSIONS[mission].key, MODE_SCORED, true, 1, 1, stars, 1},
                          MISSION_SIZE);
}

static void one_star_each_opens_the_first_half_and_the_rest_takes_more(void **state) {
    (void)state;
    lobby_open(&lobby, NULL);
    int mission = 0;
    for (; journey_stars_missing(&lobby.save_file, mission) == 0; mission++) {
        assert_int_equal(journey_next(&lobby.save_file), mission);
        assert_true(journey_stars_missing(&lobby.save_file, mission + 1) > 0);
        earn(mission, 1);
    }
    assert_in_range(mission, SHIPPED_MISSION_COUNT / 2 + 1, SHIPPED_MISSION_COUNT - 5);
    lobby_choose_mission(&lobby, mission);
    assert_false(lobby.wants_round);
    earn(0, 2);
    lobby_choose_mission(&lobby, mission);
    assert_true(lobby.wants_round);
    assert_string_equal(lobby_round_config(&lobby).level_name, SHIPPED_MISSIONS[mission].key);
    lobby_close(&lobby);
}

static void every_mission_has_its_words_in_every_language_and_they_fit_a_phone(void **state) {
    (void)state;
    int types = 0;
    for (int mission = 0; mission < SHIPPED_MISSION_COUNT; mission++) {
        Level *level = level_load(SHIPPED_MISSIONS[mission].key, &error);
        require(level, "%s", error.text);
        types |= 1 << level->mission.type;
        assert_string_equal(level->name, SHIPPED_MISSIONS[mission].name);
        for (Language language = LANGUAGE_ENGLISH + 1; language < I18N_COUNT; language++) {
            const char *brief = i18n_text(level->mood.brief, language),
                       *family = level->mission.family;
            require(brief != level->mood.brief && i18n_text(level->name, language) != level->name &&
                        (!family || i18n_text(family, language) != family),
                    "%s is not in %s", level->name, i18n_tag(language));
            assert_true(strlen(brief) < sizeof(Speech) && strchr(brief, '\n') &&
                        strchr(brief, '\n') == strrchr(brief, '\n'));
        }
        level_destroy(level);
    }
    assert_int_equal(types, (2 << MISSION_AVOID) - 2);
}

// A sock, a hatbox and two buttons lie ahead of the ball.
static void open_home(const char *folder, const char *rules) {
    static Path level;
    level = scratch_write_text(
        paths_format("%s/mine.json", folder).text,
        quoted_json("{'ball': {'diameter': 0.2}, 'present': 'fox-ears', 'rules': {'stick_ratio': "
                    "0.1, 'seconds': 30, %s}, 'scenery': [" QUOTED_FLOOR "],"
                    " 'props': [{'kind': ['sock', 'hidden-present', 'button', 'button'], 'at': [0, "
                    "0, -0.4], 'row': {'count': 4, 'step': [0, 0, -0.3]}}]}",
                    rules));
    require(session_open(&session, &(RoundOptions){.level = level.text, .seed = -1}, &error), "%s",
            error.text);
    lobby_open(session.lobby = &lobby, scratch_path(folder).text);
    lobby_adopt(&lobby, round_level_source(&session.round).text, session.round.level);
    session_choose(&session, CHOICE_PLAY);
}

static void push(float forward, int frames) {
    steering_offer(&session.players[0].steering, DEVICE_KEYS, (Intent){.move = {{0, forward}}});
    playing_pass(&session, frames, 60);
}

static void close_home(void) {
    assert_true(session_close(&session, &error));
    lobby_close(&lobby);
}

static void the_host_speaks_of_what_is_on_the_ball_and_of_nothing_else(void **state) {
    (void)state;
    open_home("host", "'mission': {'type': 'avoid', 'family': ['button']}, 'goal_diameter': 9");
    assert_contains(host_verdict(session.round.sim, LANGUAGE_ENGLISH).text,
                    "There is nothing on it");
    push(1, 300);
    WireStatus status = status_of(&session, 0, LANGUAGE_ENGLISH);
    assert_string_equal(
        status.speech,
        "Button! I did say. I distinctly said.\nA sock! I shall have that for supper.");
    assert_true(status.phase == WIRE_PHASE_TIME_UP && strncmp(status.summary, "☆☆☆", 9) == 0);
    assert_true(lobby.save_file.has_hat[HAT_COUNT - 1] && lobby.save_file.wearing == HAT_COUNT);
    close_home();
}

static void an_exact_mission_tells_nobody_the_size_until_it_is_over(void **state) {
    (void)state;
    open_home("exact", "'mission': {'type': 'exact'}, 'goal_diameter': 0.201");
    push(1, 120);
    WireStatus status = status_of(&session, 0, LANGUAGE_ENGLISH);
    assert_true(status.picked > 0 && status.diameter_m == 0 && status.progress == 0);
    assert_string_equal(outcome_size(session.round.sim, session.round.sim->balls).text, "? ");
    push(0, 200);
    status = status_of(&session, 0, LANGUAGE_ENGLISH);
    assert_true(status.phase == WIRE_PHASE_WON && status.diameter_m > 0.2);
    close_home();
}

static void press(const char *label) {
    for (int tried = 0;
         strcmp(lobby_menu(&lobby, LANGUAGE_ENGLISH).rows[lobby.selected].label, label) != 0;
         tried++) {
        require(tried < WIRE_MOST_ROWS, "no row is \"%s\"", label);
        session_act(&session, ACTION_NEXT);
    }
    session_act(&session, ACTION_CONFIRM);
    playing_pass(&session, 1, 60);
}

// As the game does between frames.
static void begin_replay(void) {
    Replay replay;
    require(lobby.wants_round && replay_open(&replay, lobby.watched.text, &error), "%s",
            error.text);
    RoundConfig config = {.level = session.round.config.level,
                          .level_name = session.round.config.level_name,
                          .replay = &replay};
    assert_true(session_begin_round(&session, &config, &error));
    lobby_begin(&lobby);
}

static void a_best_round_is_kept_and_plays_true_through_pauses_speeds_and_seeks(void **state) {
    (void)state;
    open_home("replay", "'goal_diameter': 0.201, 'keep_rolling': true");
    push(1, 120);
    push(0, 30 * 60);
    uint64_t hash = sim_hash(session.round.sim);
    saves_try_now();
    session_act(&session, ACTION_LOBBY);
    press("Settings and collection");
    press("Replays");
    press("mine");
    begin_replay();

    press("Speed");
    int tick = session.round.sim->tick;
    playing_pass(&session, 60, 60);
    assert_near(session.round.sim->tick - tick, 2 * SIM_TICK_HZ, 1);
    press("Pause");
    tick = session.round.sim->tick;
    press("On 10 s");
    playing_pass(&session, 60, 60);
    assert_int_equal(session.round.sim->tick, tick + 10 * SIM_TICK_HZ);
    press("Back 10 s");
    playing_pass(&session, 60, 60);
    assert_int_equal(session.round.sim->tick, tick);

    press("Free camera");
    push(0, 1);
    vec3s eye = lobby.playback.eye;
    push(-1, 60);
    assert_true(lobby.playback.eye.z > eye.z + 0.5f && session.round.sim->tick == tick);
    session_act(&session, ACTION_PAUSE);
    press("Resume");
    playing_pass(&session, 30 * 60, 60);
    assert_true(sim_hash(session.round.sim) == hash && !session.round.diverged_at &&
                lobby.playback.is_paused);
    assert_int_equal(save_file_collected(&lobby.save_file, "sock")->count, 1);
    close_home();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_star_each_opens_the_first_half_and_the_rest_takes_more),
        cmocka_unit_test(every_mission_has_its_words_in_every_language_and_they_fit_a_phone),
        cmocka_unit_test(the_host_speaks_of_what_is_on_the_ball_and_of_nothing_else),
        cmocka_unit_test(an_exact_mission_tells_nobody_the_size_until_it_is_over),
        cmocka_unit_test(a_best_round_is_kept_and_plays_true_through_pauses_speeds_and_seeks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
