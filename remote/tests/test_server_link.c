// The host and the client library, on real loopback sockets.
#include "loopback.h"
#include "protocol/picture.h"

#include <math.h>
#include <string.h>

static const WireToken NO_TOKEN;

// Sends the client's input until the host has it, and returns it as the game sees it.
static WireInput deliver_input(Loopback *loopback, Client *client) {
    uint32_t sequence = client_send_input(client);
    UNTIL(loopback_look(loopback) && loopback->phones[0].input.sequence >= sequence,
          loopback_pump(client));
    return loopback->phones[0].input;
}

static void assert_refused(const Loopback *loopback, const char *code, const char *reason) {
    Client *client = loopback_connect(loopback, code, NO_TOKEN);
    assert_int_equal(client_state(client), CLIENT_FAILED);
    assert_non_null(strstr(client_failure(client)->text, reason));
    client_close(client);
}

static void input_goes_in_and_pictures_status_and_events_come_out(void **state) {
    Loopback *loopback = *state;
    Client *client = loopback_join(loopback);
    assert_int_equal(loopback_look(loopback), 1);
    assert_int_equal(loopback->phones[0].input.sequence, 0);
    *client_input(client) = (WireInput){.has_accel = true, .accel = {0, -4, 9}};
    WireInput input = deliver_input(loopback, client);
    assert_true(input.has_accel && input.accel[1] == -4);

    loopback_submit(loopback, 64);
    WireFrame frame = loopback_await(client, WIRE_FRAME).frame;
    assert_int_equal(frame.input_sequence, input.sequence);
    Picture picture = {0};
    assert_true(picture_decode(&picture, frame.png, frame.png_size));
    assert_true(picture.width == 32 && picture.height == 18);
    picture_destroy(&picture);

    PhoneId id = loopback->phones[0].id;
    server_set_status(loopback->server, id, &(WireStatus){.message = "Banana"});
    WireMessage status = loopback_await(client, WIRE_STATUS);
    assert_string_equal(status.status.message, "Banana");
    server_send_event(loopback->server, id, (WireEvent){WIRE_EVENT_BUMP, 1});
    assert_int_equal(loopback_await(client, WIRE_EVENT).event.type, WIRE_EVENT_BUMP);

    client_leave(client);
    client_close(client);
    UNTIL(loopback_look(loopback) == 0, clock_sleep(0.002));
}

static void two_frames_are_in_flight_at_most(void **state) {
    Loopback *loopback = *state;
    Client *client = loopback_join(loopback);
    for (uint32_t number = 1; number <= WIRE_FRAME_WINDOW; number++) {
        loopback_submit(loopback, 64);
        assert_int_equal(loopback_await(client, WIRE_FRAME).frame.number, number);
    }
    for (int i = 0; i < 100; i++) {
        loopback_look(loopback);
        assert_false(loopback->phones[0].wants_picture);
        memset(server_begin_picture(loopback->server, 1, 1).pixels, 0, 4);
        server_submit_picture(loopback->server, loopback->phones, 1);
        loopback_pump(client);
    }
    assert_int_equal(client_counts(client).frames, 2);

    client_acknowledge(client, 1);
    uint32_t newest = deliver_input(loopback, client).sequence;
    loopback_submit(loopback, 64);
    assert_int_equal(loopback_await(client, WIRE_FRAME).frame.input_sequence, newest);
    UNTIL(client_counts(client).notices == 3, loopback_pump(client));
    client_close(client);
}

static void wild_values_never_reach_the_game(void **state) {
    Loopback *loopback = *state;
    Client *client = loopback_join(loopback);
    WireInput *wild = client_input(client);
    *wild = (WireInput){0, true, {NAN, 1, 1}, true, {1, INFINITY}, true, 1, {0, 0}, {-NAN, 1}, {0}};
    WireInput seen = deliver_input(loopback, client);
    assert_false(seen.has_accel || seen.has_stick || seen.touching);
    assert_true(seen.accel[0] == 0 && seen.stick[1] == 0 && seen.touch[0] == 0);

    *wild = (WireInput){1, true, {-3e38f, 0, 0}, true, {7, -7}, true, 1, {-5, 0}, {5, 0}, {0}};
    seen = deliver_input(loopback, client);
    assert_true(seen.accel[0] == -80 && seen.stick[0] == 1 && seen.stick[1] == -1);
    assert_true(seen.touch_start[0] == 0 && seen.touch[0] == 1);
    client_close(client);
}

static void wrong_codes_are_refused_and_then_slowed(void **state) {
    Loopback *loopback = *state;
    assert_refused(loopback, "Roll43", "wrong code: ");
    bool slowed = false;
    UNTIL(slowed, {
        Client *client = loopback_connect(loopback, "", (WireToken){{1, 2, 3}});
        slowed = strstr(client_failure(client)->text, "too many");
        client_close(client);
    });
    assert_int_equal(loopback_look(loopback), 0);
}

static void a_vanished_phone_returns_with_its_token(void **state) {
    Loopback *loopback = *state;
    Client *client = loopback_join(loopback);
    client_input(client)->presses[WIRE_BUTTON_DASH] = 3;
    uint32_t sequence = deliver_input(loopback, client).sequence;
    PhoneId id = loopback->phones[0].id;
    WireToken token = client_token(client);
    client_close(client);
    UNTIL(loopback_look(loopback) == 1 && loopback->phones[0].silent_s > 0.4 &&
              !loopback->phones[0].wants_picture,
          clock_sleep(0.01));

    client = loopback_connect(loopback, "", token);
    WireInput input = deliver_input(loopback, client);
    assert_int_equal(loopback_look(loopback), 1);
    assert_int_equal(loopback->phones[0].id, id);
    assert_int_equal(input.sequence, sequence + 1);
    assert_int_equal(input.presses[WIRE_BUTTON_DASH], 3);
    loopback_submit(loopback, 64);
    assert_int_equal(loopback_await(client, WIRE_FRAME).frame.input_sequence, input.sequence);
    client_close(client);
}

static void a_full_game_drops_only_the_longest_vanished(void **state) {
    Loopback *loopback = *state;
    Client *stayer = loopback_join(loopback);
    for (int i = 1; i < SERVER_USUAL_SEATS; i++)
        client_close(loopback_join(loopback));
    assert_refused(loopback, LOOPBACK_CODE, "full");

    UNTIL(loopback_look(loopback) && loopback->phones[SERVER_USUAL_SEATS - 1].silent_s > 3.2, {
        deliver_input(loopback, stayer);
        clock_sleep(0.05);
    });
    client_close(loopback_join(loopback));
    assert_int_equal(loopback_look(loopback), SERVER_USUAL_SEATS);
    for (int i = 0; i < SERVER_USUAL_SEATS; i++)
        assert_int_equal(loopback->phones[i].id, i == 0 ? 1 : i + 2);
    client_close(stayer);
}

static void the_game_says_goodbye_and_restarts_at_once(void **state) {
    Loopback *loopback = *state;
    Client *client = loopback_join(loopback);
    loopback_submit(loopback, 64);
    server_stop(loopback->server);
    Error error;
    int status;
    loopback->config.code = "a b/é&";
    loopback->server = server_start(&loopback->config, &error, &status);
    assert_non_null(loopback->server);
    assert_string_equal(
        server_join_url(loopback->server),
        paths_format("http://127.0.0.1:%d/?code=a%%20b%%2F%%C3%%A9%%26", loopback->config.port + 1)
            .text);
    UNTIL(client_state(client) == CLIENT_GAME_CLOSED, loopback_pump(client));
    client_close(client);
}

static void bad_settings_get_a_remedy_and_an_exit_status(void **state) {
    Loopback *loopback = *state;
    int port = loopback->config.port;
    Path in_use = paths_format("port %d is in use: stop the other program, or pass --port", port);
    const struct {
        const char *address;
        int port, status;
        const char *code, *says;
    } cases[] = {
        {"127.0.0.1", port, EXIT_CHECK_FAILED, NULL, in_use.text},
        {"127.0.0.1", port - 1, EXIT_CHECK_FAILED, NULL, "is in use"},
        {"127.0.0.1", 65534, EXIT_BAD_INPUT, NULL, "--port"},
        {"127.0.0.1", 0, EXIT_BAD_INPUT, NULL, "--port"},
        {"kitchen", port, EXIT_BAD_INPUT, NULL, "--bind"},
        {"127.0.0.1", port, EXIT_BAD_INPUT, "  ", "--code"},
        {"127.0.0.1", port, EXIT_BAD_INPUT, "a\nb", "--code"},
        {"127.0.0.1", port, EXIT_BAD_INPUT, "\xff", "--code"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        ServerConfig config = {.bind_address = cases[i].address,
                               .port = cases[i].port,
                               .code = cases[i].code,
                               .page_folder = loopback->page_folder.text};
        Error error;
        int status;
        assert_null(server_start(&config, &error, &status));
        assert_int_equal(status, cases[i].status);
        assert_non_null(strstr(error.text, cases[i].says));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LOOPBACK_TEST(input_goes_in_and_pictures_status_and_events_come_out),
        LOOPBACK_TEST(two_frames_are_in_flight_at_most),
        LOOPBACK_TEST(wild_values_never_reach_the_game),
        LOOPBACK_TEST(wrong_codes_are_refused_and_then_slowed),
        LOOPBACK_TEST(a_vanished_phone_returns_with_its_token),
        LOOPBACK_TEST(a_full_game_drops_only_the_longest_vanished),
        LOOPBACK_TEST(the_game_says_goodbye_and_restarts_at_once),
        LOOPBACK_TEST(bad_settings_get_a_remedy_and_an_exit_status),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
