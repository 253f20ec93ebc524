// The frame stream, driven below the client library so that a test decides when TCP is read.
#include "client/line.h"
#include "loopback.h"

static void open_line(ClientLink *line, const Loopback *loopback) {
    ENetAddress address = {.port = (enet_uint16)loopback->config.port};
    enet_address_set_host_ip(&address, "127.0.0.1");
    line_open(line, address);
    UNTIL(line->peer_connected, line_wait(line, 0.01));
}

static bool holds(const WireBytes *bytes, WireType type, WireMessage *message) {
    WireReader reader = {bytes->items, (size_t)bytes->count};
    while (wire_read(&reader, message)) {
        if (message->type == type)
            return true;
    }
    return false;
}

static WireMessage say_hello(ClientLink *line, uint8_t oldest, uint8_t newest,
                             WireType answer_type) {
    line_send(line, WIRE_CHANNEL_RELIABLE,
              &(WireMessage){WIRE_HELLO, .hello = {oldest, newest, {{0}}, LOOPBACK_CODE, ""}});
    WireMessage answer;
    UNTIL(holds(&line->packets, answer_type, &answer), line_wait(line, 0.01));
    return answer;
}

// The server is in this process, so its end of the stream is among this one's descriptors.
static void shrink_servers_send_buffer(ENetSocket stream) {
    ENetAddress own;
    enet_socket_get_address(stream, &own);
    for (int descriptor = 0; descriptor < FD_SETSIZE; descriptor++) {
        struct sockaddr_in6 peer; // the port lies at the same place for either family
        if (getpeername(descriptor, (struct sockaddr *)&peer, &(socklen_t){sizeof peer}) == 0 &&
            ntohs(peer.sin6_port) == own.port) {
            enet_socket_set_option(descriptor, ENET_SOCKOPT_SNDBUF, 1 << 16);
            return;
        }
    }
    fail_msg("the server has not accepted the stream");
}

static void the_notice_waits_for_the_frames_last_byte(void **state) {
    Loopback *loopback = *state;
    ClientLink line = {0};
    open_line(&line, loopback);
    enet_socket_set_option(line.stream, ENET_SOCKOPT_RCVBUF, 1 << 16);
    WireToken token = say_hello(&line, 1, 1, WIRE_WELCOME).welcome.token;
    line_send_on_stream(&line, &(WireMessage){WIRE_ATTACH, .token = token});
    line_send_on_stream(&line, &(WireMessage){WIRE_VIEW, .view = {UINT16_MAX, UINT16_MAX, 0}});

    // 1.6 MB of noise is more than the kernel buffers, so the frame stalls while TCP is not read.
    UNTIL(loopback_look(loopback) && loopback->phones[0].view.width, line_wait(&line, 0.01));
    shrink_servers_send_buffer(line.stream);
    loopback_submit(loopback, WIRE_MAX_PICTURE_SIDE);
    UNTIL(line.streamed.count > 0, line_wait(&line, 0.01));
    line.stream_lost = true;
    WireMessage message;
    for (int i = 0; i < 30; i++)
        line_wait(&line, 0.01);
    assert_false(holds(&line.packets, WIRE_NOTICE, &message));

    // Nor does input wait behind the stalled picture.
    line_send(&line, WIRE_CHANNEL_STATE, &(WireMessage){WIRE_INPUT, .input = {.sequence = 1}});
    UNTIL(loopback_look(loopback) && loopback->phones[0].input.sequence, line_wait(&line, 0.01));

    line.stream_lost = false;
    UNTIL(holds(&line.streamed, WIRE_FRAME, &message), line_wait(&line, 0.01));
    UNTIL(holds(&line.packets, WIRE_NOTICE, &message), line_wait(&line, 0.01));
    assert_int_equal(message.frame_number, 1);
    line_destroy(&line);
}

static void a_stream_without_the_token_gets_nothing(void **state) {
    Loopback *loopback = *state;
    Client *owner = loopback_join(loopback);
    WireToken wrong = client_token(owner);
    wrong.bytes[WIRE_TOKEN_SIZE - 1] ^= 1;
    ClientLink line = {0};
    open_line(&line, loopback);
    line_send_on_stream(&line, &(WireMessage){WIRE_ATTACH, .token = wrong});
    line_send(&line, WIRE_CHANNEL_STATE, &(WireMessage){WIRE_INPUT, .input = {.sequence = 9}});
    loopback_submit(loopback, 64);
    UNTIL(line.stream_lost && line.peer_lost, line_wait(&line, 0.01));

    WireMessage message;
    assert_false(holds(&line.streamed, WIRE_FRAME, &message));
    assert_int_equal(loopback_await(owner, WIRE_FRAME).frame.number, 1);
    assert_int_equal(loopback_look(loopback), 1);
    assert_int_equal(loopback->phones[0].input.sequence, 0);
    line_destroy(&line);
    client_close(owner);
}

static void versions_are_negotiated(void **state) {
    ClientLink line = {0};
    open_line(&line, *state);
    assert_int_equal(say_hello(&line, 1, 9, WIRE_WELCOME).welcome.version, WIRE_VERSION);
    open_line(&line, *state);
    assert_int_equal(say_hello(&line, 8, 9, WIRE_REFUSAL).refusal.reason, WIRE_REFUSAL_VERSION);
    line_destroy(&line);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LOOPBACK_TEST(the_notice_waits_for_the_frames_last_byte),
        LOOPBACK_TEST(a_stream_without_the_token_gets_nothing),
        LOOPBACK_TEST(versions_are_negotiated),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
