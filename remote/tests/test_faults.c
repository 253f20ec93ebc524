// The client library against the host, through a bad network. Each test shows from the relay's or
// the client's counts that its fault really happened.
#include "fault_rig.h"

#include <string.h>

static const RelayFaults PERFECT = {0};
static const unsigned WAS_LOST = 1u << KOROKORO_STATE_LOST;

static int notices_ahead(const Rig *rig) {
    const KorokoroCounts *counts = korokoro_counts(rig->client);
    return (int)counts->notices - (int)counts->frames;
}

static bool says(const Rig *rig, const char *words) {
    return strstr(korokoro_state_text(rig->client), words);
}

static void await_frames(Rig *rig, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        uint32_t before = rig->frames;
        RIG_UNTIL(rig, rig->frames > before);
    }
}

static int dashes(const Rig *rig) {
    return rig->phone.input.presses[WIRE_BUTTON_DASH];
}

// Each press and each moment must arrive, and only once.
static void exchange_presses_and_moments(Rig *rig, int count) {
    int dashed = dashes(rig);
    uint32_t felt = rig->moments;
    for (int i = 1; i <= count; i++) {
        korokoro_press(rig->client, KOROKORO_BUTTON_DASH);
        server_send_event(rig->game->server, rig->first_id, (WireEvent){WIRE_EVENT_PICKUP, 1});
        RIG_UNTIL(rig, dashes(rig) >= dashed + i && rig->moments >= felt + i);
    }
    rig_await_round_trip(rig);
    assert_int_equal(dashes(rig), dashed + count);
    assert_int_equal(rig->moments, felt + count);
}

// Lets what is on its way arrive, so that the counts stand still.
static void stop_drawing(Rig *rig) {
    rig->draws = false;
    rig_run_for(rig, 0.2);
    RIG_UNTIL(rig, notices_ahead(rig) == 0 && rig->phone.wants_picture);
}

static void ten_percent_loss_drops_nobody(void **state) {
    Rig *rig = *state;
    relay_set_faults(rig->relay, (RelayFaults){.loss = 0.1, .delay_s = 0.005});
    exchange_presses_and_moments(rig, 30);
    await_frames(rig, 40);
    RIG_UNTIL(rig, relay_counts(rig->relay).datagrams_lost >= 50 && notices_ahead(rig) < 0);
    assert_true(relay_counts(rig->relay).tcp_stalls > 0);
    rig_assert_plays_on(rig);
    assert_false(rig->states & WAS_LOST);
}

static void joining_gets_past_lost_datagrams(void **state) {
    Rig *rig = *state;
    korokoro_close(rig->client);
    UNTIL(!loopback_look(rig->game), clock_sleep(0.002));
    relay_set_faults(rig->relay, (RelayFaults){.udp_silent = true});
    uint64_t connections = relay_counts(rig->relay).connections;
    rig->client = korokoro_open("127.0.0.1", relay_port(rig->relay), LOOPBACK_CODE, "ja");
    RIG_UNTIL(rig, relay_counts(rig->relay).connections == connections + 2);
    assert_true(says(rig, "joining") && relay_counts(rig->relay).datagrams_lost >= 2);
    relay_set_faults(rig->relay, PERFECT);
    RIG_UNTIL(rig, rig->has_phone && rig->phone.input.sequence);
    assert_string_equal(rig->phone.language, "ja");
}

static void reordered_input_never_goes_back(void **state) {
    Rig *rig = *state;
    relay_set_faults(rig->relay, (RelayFaults){.jitter_s = 0.06});
    float sent = 0, seen = 0;
    while (relay_counts(rig->relay).datagrams_reordered < 100 || seen < 0.1f) {
        assert_true(sent < 1);
        sent += 0.0005f;
        korokoro_set_stick(rig->client, (float[]){sent, 1});
        rig_turn(rig);
        assert_true(rig->phone.input.stick[0] >= seen);
        seen = rig->phone.input.stick[0];
    }
    exchange_presses_and_moments(rig, 10);
    rig_assert_plays_on(rig);
    assert_int_equal(rig->states, 0);
}

static void a_notice_before_its_frame_holds_up_nothing(void **state) {
    Rig *rig = *state;
    relay_set_faults(rig->relay, (RelayFaults){.tcp_delay_s = 0.15});
    for (int i = 0; i < 3; i++) {
        RIG_UNTIL(rig, notices_ahead(rig) > 0);
        await_frames(rig, 2);
    }
    exchange_presses_and_moments(rig, 3);
    rig_assert_plays_on(rig);
    assert_int_equal(rig->states, 0);
}

static void a_frame_does_not_wait_for_a_late_notice(void **state) {
    Rig *rig = *state;
    relay_set_faults(rig->relay, (RelayFaults){.udp_delay_s = 0.25});
    RIG_UNTIL(rig, notices_ahead(rig) < -WIRE_FRAME_WINDOW);
    rig_assert_plays_on(rig);
    // They were late, not lost.
    stop_drawing(rig);
    assert_int_equal(relay_counts(rig->relay).datagrams_lost, 0);
    assert_int_equal(rig->states, 0);
}

static void doubled_datagrams_count_once(void **state) {
    Rig *rig = *state;
    relay_set_faults(rig->relay, (RelayFaults){.doubling = 1});
    exchange_presses_and_moments(rig, 5);
    await_frames(rig, 20);
    assert_true(relay_counts(rig->relay).datagrams_doubled >= 20);
    rig_assert_plays_on(rig);
    stop_drawing(rig);
    assert_int_equal(rig->states, 0);
}

static void frames_whose_notices_never_come_are_shown(void **state) {
    Rig *rig = *state;
    relay_set_faults(rig->relay, (RelayFaults){.udp_silent = true});
    await_frames(rig, 10);
    relay_set_faults(rig->relay, PERFECT);
    rig_assert_plays_on(rig);
    await_frames(rig, 3);
    assert_true(notices_ahead(rig) <= -5);
}

static void input_goes_on_while_tcp_is_cut_mid_frame(void **state) {
    Rig *rig = *state;
    stop_drawing(rig);
    uint32_t frames = rig->frames;
    uint64_t bytes = relay_counts(rig->relay).tcp_bytes_down;
    assert_true(rig->png_size > 400);
    relay_cut_tcp(rig->relay, 200);
    rig->draws = true;
    RIG_UNTIL(rig, relay_counts(rig->relay).connections_cut == 1);
    relay_set_faults(rig->relay, (RelayFaults){.tcp_silent = true});
    assert_int_equal(relay_counts(rig->relay).tcp_bytes_down, bytes + 200);

    RIG_UNTIL(rig, korokoro_state(rig->client) == KOROKORO_STATE_NO_PICTURES);
    assert_true(says(rig, "controls still work"));
    korokoro_set_touch(rig->client, (float[]){0.5f, 0.5f});
    for (int i = 1; i <= 30; i++) {
        korokoro_press(rig->client, KOROKORO_BUTTON_DASH);
        RIG_UNTIL(rig, dashes(rig) == i);
        rig_run_for(rig, 0.02);
    }
    assert_int_equal(rig->frames, frames);
    assert_int_equal(korokoro_state(rig->client), KOROKORO_STATE_NO_PICTURES);

    relay_set_faults(rig->relay, PERFECT);
    rig_assert_plays_on(rig);
    assert_true(rig->phone.input.touching && dashes(rig) == 30);
}

static void a_stream_that_goes_silent_is_replaced(void **state) {
    Rig *rig = *state;
    relay_freeze_tcp(rig->relay);
    rig_await_state(rig, KOROKORO_STATE_NO_PICTURES);
    rig_assert_plays_on(rig);
    assert_int_equal(relay_counts(rig->relay).connections_frozen, 1);
    assert_false(rig->states & WAS_LOST);
}

// No notice can tell of this: every frame has come, and the game waits for ACKs that never will.
static void a_stream_that_swallows_acknowledgements_is_replaced(void **state) {
    Rig *rig = *state;
    stop_drawing(rig);
    uint64_t bytes = relay_counts(rig->relay).tcp_bytes_down;
    for (int i = 0; i < WIRE_FRAME_WINDOW; i++) {
        loopback_submit(rig->game, 8);
        UNTIL(relay_counts(rig->relay).tcp_bytes_down > bytes, clock_sleep(0.002));
        bytes = relay_counts(rig->relay).tcp_bytes_down;
    }
    relay_freeze_tcp(rig->relay);
    await_frames(rig, WIRE_FRAME_WINDOW);
    rig->draws = true;
    rig_await_state(rig, KOROKORO_STATE_NO_PICTURES);
    assert_int_equal(notices_ahead(rig), 0);
    rig_assert_plays_on(rig);
}

static void pictures_go_on_while_udp_is_cut(void **state) {
    Rig *rig = *state;
    relay_set_faults(rig->relay, (RelayFaults){.udp_silent = true});
    rig_await_state(rig, KOROKORO_STATE_LOST);
    await_frames(rig, 10);
    assert_true(says(rig, "reconnecting") && rig->phone.silent_s > 0.5);
    relay_set_faults(rig->relay, PERFECT);
    rig_assert_plays_on(rig);
}

static void five_seconds_of_silence_keep_the_seat(void **state) {
    Rig *rig = *state;
    relay_set_faults(rig->relay, (RelayFaults){.udp_silent = true, .tcp_silent = true});
    rig_await_state(rig, KOROKORO_STATE_LOST);
    uint32_t frames = rig->frames;
    korokoro_press(rig->client, KOROKORO_BUTTON_DASH);
    RIG_UNTIL(rig, rig->phone.silent_s > 5);
    assert_true(says(rig, "reconnecting") && rig->frames == frames);
    relay_set_faults(rig->relay, PERFECT);
    rig_assert_plays_on(rig);
    assert_int_equal(dashes(rig), 0);
}

static void a_program_that_slept_does_not_blame_the_game(void **state) {
    Rig *rig = *state;
    // It falls asleep while it is owed a frame, and wakes to a status before that is drawn.
    stop_drawing(rig);
    clock_sleep(2);
    server_set_status(rig->game->server, rig->phone.id, &(WireStatus){.phase = WIRE_PHASE_PAUSED});
    clock_sleep(0.2);
    rig_run_for(rig, 0.05);
    rig->draws = true;
    rig_assert_plays_on(rig);
    assert_int_equal(rig->states, 0);
}

static void a_game_that_closed_is_joined_when_it_starts_again(void **state) {
    Rig *rig = *state;
    exchange_presses_and_moments(rig, 2);
    server_stop(rig->game->server);
    rig->game->server = NULL;
    rig_await_state(rig, KOROKORO_STATE_GAME_CLOSED);
    uint64_t connections = relay_counts(rig->relay).connections;
    RIG_UNTIL(rig, relay_counts(rig->relay).connections >= connections + 3);
    assert_true(says(rig, "waiting for it to start again"));

    Error error;
    int status;
    rig->game->server = server_start(&rig->game->config, &error, &status);
    assert_non_null(rig->game->server);
    rig_assert_plays_on(rig);
    assert_int_equal(dashes(rig), 0);
}

static void bad_arguments_fail_with_a_remedy(void **state) {
    (void)state;
    KorokoroClient *clients[] = {korokoro_open(NULL, 1, "A", NULL),
                                 korokoro_open("127.0.0.1", 65536, "A", NULL),
                                 korokoro_open("127.0.0.1", 1, NULL, NULL)};
    for (size_t i = 0; i < sizeof clients / sizeof clients[0]; i++) {
        KorokoroClient *client = clients[i];
        korokoro_set_view(client, 1, 1, 1);
        korokoro_set_touch(client, (float[]){0, 0});
        korokoro_press(client, KOROKORO_BUTTON_DASH);
        assert_int_equal(korokoro_send_input(client), 0);
        assert_true(korokoro_poll(client, 0)->state_changed);
        assert_null(korokoro_poll(client, 0));
        assert_int_equal(korokoro_state(client), KOROKORO_STATE_FAILED);
        assert_non_null(strstr(korokoro_state_text(client), "give the"));
        korokoro_close(client);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FAULT_TEST(ten_percent_loss_drops_nobody),
        FAULT_TEST(joining_gets_past_lost_datagrams),
        FAULT_TEST(reordered_input_never_goes_back),
        FAULT_TEST(a_notice_before_its_frame_holds_up_nothing),
        FAULT_TEST(a_frame_does_not_wait_for_a_late_notice),
        FAULT_TEST(doubled_datagrams_count_once),
        FAULT_TEST(frames_whose_notices_never_come_are_shown),
        FAULT_TEST(input_goes_on_while_tcp_is_cut_mid_frame),
        FAULT_TEST(a_stream_that_goes_silent_is_replaced),
        FAULT_TEST(a_stream_that_swallows_acknowledgements_is_replaced),
        FAULT_TEST(pictures_go_on_while_udp_is_cut),
        FAULT_TEST(five_seconds_of_silence_keep_the_seat),
        FAULT_TEST(a_program_that_slept_does_not_blame_the_game),
        FAULT_TEST(a_game_that_closed_is_joined_when_it_starts_again),
        cmocka_unit_test(bad_arguments_fail_with_a_remedy),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
