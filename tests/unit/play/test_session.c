// The course of play, and that the frame rate never changes a round.
#include "playing.h"
#include "testing.h"

static int ticks(const Session *session) {
    return session->round.sim->tick;
}

static void goes_from_title_to_result_and_round_again(void **state) {
    Session *session = *state;
    playing_pass(session, 60, 60);
    assert_true(session->phase == PHASE_TITLE && ticks(session) == 0);
    session_act(session, ACTION_CONFIRM);
    playing_pass(session, 90, 60);
    assert_true(session->phase == PHASE_PLAYING && ticks(session) == 180);
    assert_near(session_clock_s(session), 0.5, 1e-6);
    playing_pass(session, 40, 60);
    assert_true(session->phase == PHASE_RESULT && ticks(session) == 240);

    session_act(session, ACTION_CONFIRM); // too soon to be meant for the result
    assert_int_equal(session->phase, PHASE_RESULT);
    playing_pass(session, 60, 60);
    session_act(session, ACTION_CONFIRM);
    assert_true(session->phase == PHASE_PLAYING && ticks(session) == 0 && !session->quit);
}

static void a_phone_gets_a_countdown_that_swallows_its_fidgeting(void **state) {
    Session *session = *state;
    session->players[0].wants_countdown = true;
    session_choose(session, CHOICE_PLAY);
    steering_offer(&session->players[0].steering, DEVICE_PHONE,
                   (Intent){.look_deg = {{90, 0}}, .buttons = INPUT_DASH});
    playing_pass(session, 120, 60);
    assert_true(session->phase == PHASE_COUNTDOWN && ticks(session) == 0);
    assert_near(session_countdown_s(session), 1, 1e-6);
    playing_pass(session, 90, 60);
    assert_int_equal(session->phase, PHASE_PLAYING);
    const Ball *ball = &session->round.sim->balls[0];
    assert_vector(ball->pose.position, 0, 0.125, 0, 0.002);
    assert_near(ball->camera.heading_rad, 0, 1e-6);
}

static void a_push_starts_the_round_and_a_pickup_is_news(void **state) {
    Session *session = *state;
    steering_offer(&session->players[0].steering, DEVICE_KEYS, (Intent){.move = {{0, 1}}});
    int sticks = 0;
    for (int frame = 0; frame < 60; frame++) {
        playing_pass(session, 1, 60);
        LIST_EACH (event, session->events)
            sticks += event->type == EVENT_STICK;
    }
    assert_int_equal(sticks, 1);
    assert_true(news_shows_pickup(&session->players[0].news) &&
                session->players[0].news.pickup == 0);
    session_choose(session, CHOICE_RESTART);
    assert_false(news_shows_pickup(&session->players[0].news));
}

static void pause_stops_time_and_its_menu_wraps(void **state) {
    Session *session = *state;
    session_choose(session, CHOICE_PLAY);
    playing_pass(session, 10, 60);
    session_act(session, ACTION_PAUSE);
    playing_pass(session, 600, 60);
    session_act(session, ACTION_CONFIRM);
    playing_pass(session, 1, 60);
    assert_int_equal(ticks(session), 22);

    session_act(session, ACTION_PAUSE);
    session_act(session, ACTION_NEXT);
    session_act(session, ACTION_CONFIRM);
    assert_true(session->phase == PHASE_PLAYING && ticks(session) == 0);
    session_act(session, ACTION_PAUSE);
    session_act(session, ACTION_PREVIOUS);
    session_act(session, ACTION_CONFIRM);
    assert_true(session->quit);
}

static void a_frozen_round_moves_a_tick_at_a_time(void **state) {
    Session *session = *state;
    session_choose(session, CHOICE_PLAY);
    playing_pass(session, 7, 144);
    for (int step = 0; step < 3; step++) {
        session_single_step(session);
        playing_pass(session, 30, 60);
        assert_int_equal(ticks(session), 5 + step);
    }
}

// The controls change each sixth of a second, where frames at all three rates begin.
static uint64_t hash_at(Session *session, int frames_per_s) {
    const Intent intents[] = {
        {.move = {{0, 1}}},
        {.move = {{0.5f, 0.5f}}, .look_rate = {{0.3f, 0}}},
        {.move = {{0, 1}}, .buttons = INPUT_DASH},
        {.look_deg = {{40, 5}}},
        {.move = {{-1, 0}}, .buttons = INPUT_QUICK_TURN},
    };
    session_choose(session, CHOICE_RESTART);
    for (int sixth = 0; sixth < 10; sixth++) {
        Intent intent = intents[sixth % COUNT_OF(intents)];
        for (int frame = 0; frame < frames_per_s / 6; frame++) {
            steering_offer(&session->players[0].steering, DEVICE_PAD, intent);
            intent = (Intent){.move = intent.move, .look_rate = intent.look_rate};
            playing_pass(session, 1, frames_per_s);
            assert_true(session_blend(session) >= 0 && session_blend(session) < 1);
        }
        assert_int_equal(ticks(session), 20 * (sixth + 1));
    }
    assert_int_equal(session->round.sim->balls[0].picked_count, 1);
    return sim_hash(session->round.sim);
}

static void plays_the_same_at_30_60_and_144_frames_a_second(void **state) {
    uint64_t at_30 = hash_at(*state, 30);
    assert_true(hash_at(*state, 60) == at_30);
    assert_true(hash_at(*state, 144) == at_30);
}

static void catches_up_a_quarter_second_at_most(void **state) {
    Session *session = *state;
    session_choose(session, CHOICE_PLAY);
    session_advance(session, 3600);
    assert_int_equal(ticks(session), 30);
    playing_pass(session, 1, 60);
    assert_int_equal(ticks(session), 32);
}

static void catching_up_stops_when_its_time_is_spent(void **state) {
    Session *session = *state;
    session_choose(session, CHOICE_PLAY);
    session->tick_budget_s = 1e-12; // less than any tick takes
    session_advance(session, 0.25);
    assert_int_equal(session->round.sim->tick, 1);
    session->tick_budget_s = 1000;
    session_advance(session, 0.25);
    assert_int_equal(session->round.sim->tick, 31);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(catching_up_stops_when_its_time_is_spent, playing_start,
                                        playing_end),
        cmocka_unit_test_setup_teardown(goes_from_title_to_result_and_round_again, playing_start,
                                        playing_end),
        cmocka_unit_test_setup_teardown(a_phone_gets_a_countdown_that_swallows_its_fidgeting,
                                        playing_start, playing_end),
        cmocka_unit_test_setup_teardown(a_push_starts_the_round_and_a_pickup_is_news, playing_start,
                                        playing_end),
        cmocka_unit_test_setup_teardown(pause_stops_time_and_its_menu_wraps, playing_start,
                                        playing_end),
        cmocka_unit_test_setup_teardown(a_frozen_round_moves_a_tick_at_a_time, playing_start,
                                        playing_end),
        cmocka_unit_test_setup_teardown(plays_the_same_at_30_60_and_144_frames_a_second,
                                        playing_start, playing_end),
        cmocka_unit_test_setup_teardown(catches_up_a_quarter_second_at_most, playing_start,
                                        playing_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
