// The native transport under a crowd of strangers, and how far the host says a phone got. The
// phones here are bare ENet peers and sockets, since the client library would hide a break by
// returning.
#include "loopback.h"
#include "protocol/enet_peer.h"
#include "server/eviction.h"

#include <arpa/inet.h>
#include <errno.h>
#include <string.h>
#include <sys/socket.h>

enum { MOST_STRANGERS = 400 };

typedef struct {
    ENetHost *enet;
    ENetPeer *peer;
    WireToken token;
    bool welcomed, refused, cut_off;
} Phone;

static ENetAddress address_of(const Loopback *loopback) {
    return (ENetAddress){htonl(INADDR_LOOPBACK), (uint16_t)loopback->config.port};
}

static void say(Phone *phone, int channel, WireMessage message) {
    WireBytes bytes = {0};
    wire_write(&bytes, &message);
    peer_send(phone->peer, channel, &bytes);
    LIST_FREE(bytes);
}

static void pump(Phone *phone) {
    for (ENetEvent event; enet_host_service(phone->enet, &event, 1) > 0;) {
        phone->cut_off |= event.type == ENET_EVENT_TYPE_DISCONNECT;
        if (event.type != ENET_EVENT_TYPE_RECEIVE)
            continue;
        WireReader reader = {event.packet->data, event.packet->dataLength};
        for (WireMessage message; wire_read(&reader, &message);) {
            phone->refused |= message.type == WIRE_REFUSAL;
            phone->welcomed |= message.type == WIRE_WELCOME;
            if (message.type == WIRE_WELCOME)
                phone->token = message.welcome.token;
        }
        enet_packet_destroy(event.packet);
    }
}

static Phone dial(const Loopback *loopback) {
    ENetAddress game = address_of(loopback);
    Phone phone = {.enet = enet_host_create(&(ENetAddress){game.host, 0}, 1, 0, 0, 0)};
    phone.peer = enet_host_connect(phone.enet, &game, WIRE_CHANNEL_COUNT, 0);
    return phone;
}

static void say_hello(Phone *phone, const char *code) {
    WireMessage message = {.type = WIRE_HELLO, .hello = {.oldest_version = 1, .newest_version = 1}};
    snprintf(message.hello.code, sizeof message.hello.code, "%s", code);
    say(phone, WIRE_CHANNEL_RELIABLE, message);
}

static Phone greet(const Loopback *loopback, const char *code) {
    Phone phone = dial(loopback);
    UNTIL(phone.peer->state == ENET_PEER_STATE_CONNECTED, pump(&phone));
    say_hello(&phone, code);
    UNTIL(phone.welcomed || phone.refused, pump(&phone));
    return phone;
}

static void say_input(Phone *phone, int channel, uint32_t sequence) {
    say(phone, channel, (WireMessage){.type = WIRE_INPUT, .input = {.sequence = sequence}});
}

// Keeps every one of its peers connecting or connected. They say nothing, or only attach with the
// token. Returns how many of them the game dropped.
static int pester(ENetHost *strangers, const Loopback *loopback, const WireToken *token) {
    ENetAddress game = address_of(loopback);
    int dropped = 0;
    for (int i = 0; i < 16; i++)
        enet_host_connect(strangers, &game, WIRE_CHANNEL_COUNT, 0);
    for (ENetEvent event; enet_host_service(strangers, &event, 0) > 0;) {
        dropped += event.type == ENET_EVENT_TYPE_DISCONNECT;
        if (token && event.type == ENET_EVENT_TYPE_CONNECT)
            say(&(Phone){.peer = event.peer}, WIRE_CHANNEL_RELIABLE,
                (WireMessage){.type = WIRE_ATTACH, .token = *token});
        enet_packet_destroy(event.packet);
    }
    return dropped;
}

static void check_crowd_of_peers(Loopback *loopback, int count, bool attached) {
    Phone player = greet(loopback, LOOPBACK_CODE);
    const WireToken *token = attached ? &player.token : NULL;
    // From another address, as strangers are.
    ENetHost *strangers =
        enet_host_create(&(ENetAddress){htonl(INADDR_LOOPBACK + 1), 0}, (size_t)count, 0, 0, 0);
    if (!strangers) {
        skip(); // only Linux has more than one loopback address
        return;
    }
    int dropped = 0;
    UNTIL((int)strangers->connectedPeers + dropped >= count, {
        dropped += pester(strangers, loopback, token);
        pump(&player);
    });
    Phone newcomer = dial(loopback);
    UNTIL(newcomer.peer->state == ENET_PEER_STATE_CONNECTED, {
        pester(strangers, loopback, token);
        pump(&player);
        pump(&newcomer);
    });
    say_hello(&newcomer, LOOPBACK_CODE);
    say_input(&player, WIRE_CHANNEL_RELIABLE, 7);
    UNTIL(newcomer.welcomed && loopback_look(loopback) && loopback->phones[0].input.sequence == 7, {
        pester(strangers, loopback, token);
        pump(&player);
        pump(&newcomer);
    });
    assert_false(player.cut_off || newcomer.cut_off);
    enet_host_destroy(strangers);
    enet_host_destroy(newcomer.enet);
    enet_host_destroy(player.enet);
}

static void two_hundred_silent_peers_keep_nobody_out(void **state) {
    check_crowd_of_peers(*state, 200, false);
}

static void more_silent_peers_than_fit_keep_nobody_out(void **state) {
    check_crowd_of_peers(*state, MOST_STRANGERS, false);
}

// No timeout ever removes these, so nothing but making room can let the newcomer in.
static void a_crowd_that_shares_a_token_keeps_nobody_out(void **state) {
    check_crowd_of_peers(*state, MOST_STRANGERS, true);
}

static void peers_that_never_finish_connecting_give_way(void **state) {
    Loopback *loopback = *state;
    ENetAddress game = address_of(loopback);
    ENetHost *strangers = enet_host_create(&(ENetAddress){game.host, 0}, 1, 0, 0, 0);
    Phone player = greet(loopback, LOOPBACK_CODE);
    for (int i = 0; i < MOST_STRANGERS; i++) {
        ENetPeer *peer = enet_host_connect(strangers, &game, WIRE_CHANNEL_COUNT, 0);
        enet_host_flush(strangers);
        enet_peer_reset(peer);
        pump(&player);
    }
    Phone newcomer = greet(loopback, LOOPBACK_CODE);
    assert_true(newcomer.welcomed && !player.cut_off);
    enet_host_destroy(strangers);
    enet_host_destroy(newcomer.enet);
    enet_host_destroy(player.enet);
}

static int open_connection(int port) {
    int stream = socket(AF_INET, SOCK_STREAM, 0);
    struct sockaddr_in game = {.sin_family = AF_INET,
                               .sin_port = htons((uint16_t)port),
                               .sin_addr = {htonl(INADDR_LOOPBACK)}};
    assert_int_equal(connect(stream, (struct sockaddr *)&game, sizeof game), 0);
    return stream;
}

static int open_stream(const Loopback *loopback, const WireToken *token) {
    int stream = open_connection(loopback->config.port);
    if (token) {
        WireBytes bytes = {0};
        wire_write(&bytes, &(WireMessage){.type = WIRE_ATTACH, .token = *token});
        wire_write(&bytes, &(WireMessage){.type = WIRE_VIEW, .view = {32, 18, 0}});
        assert_int_equal(send(stream, bytes.items, (size_t)bytes.count, 0), bytes.count);
        LIST_FREE(bytes);
    }
    return stream;
}

static bool is_closed(int stream) {
    char byte;
    ssize_t size = recv(stream, &byte, 1, MSG_DONTWAIT);
    return size == 0 || (size < 0 && errno != EAGAIN);
}

static void idle_and_slow_streams_give_way_to_players(void **state) {
    Loopback *loopback = *state;
    Phone player = greet(loopback, LOOPBACK_CODE);
    int players = open_stream(loopback, &player.token), strangers[200];
    UNTIL(loopback_look(loopback) && loopback->phones[0].wants_picture, pump(&player));
    for (int i = 0; i < COUNT_OF(strangers); i++) {
        strangers[i] = open_stream(loopback, NULL);
        if (i % 2)
            send(strangers[i], "\4\0\0", 3, MSG_NOSIGNAL);
    }
    Phone newcomer = greet(loopback, LOOPBACK_CODE);
    int newcomers = open_stream(loopback, &newcomer.token);
    UNTIL(loopback_look(loopback) == 2 && loopback->phones[1].wants_picture, {
        pump(&player);
        pump(&newcomer);
    });
    assert_true(is_closed(strangers[0]) && loopback->phones[0].wants_picture);
    assert_false(is_closed(players) || is_closed(newcomers));
    for (int i = 0; i < COUNT_OF(strangers); i++)
        close(strangers[i]);
    close(players);
    close(newcomers);
    enet_host_destroy(newcomer.enet);
    enet_host_destroy(player.enet);
}

static void count_packet(void *context, const TappedBytes *overheard) {
    *(_Atomic int *)context += overheard->from_phone;
}

static void a_chatterer_is_heard_only_at_the_stated_rate(void **state) {
    Loopback *loopback = *state;
    static _Atomic int heard;
    Error error;
    int status;
    server_stop(loopback->server);
    loopback->config.tap = (Tap){count_packet, &heard};
    loopback->server = server_start(&loopback->config, &error, &status);
    double began_s = clock_seconds();
    Phone phone = greet(loopback, LOOPBACK_CODE);
    uint32_t sequence = 0;
    while (sequence < 20000) {
        say_input(&phone, WIRE_CHANNEL_STATE, ++sequence);
        if (sequence % 100 == 0)
            pump(&phone);
    }
    UNTIL(loopback_look(loopback) && loopback->phones[0].input.sequence > 20000, {
        say_input(&phone, WIRE_CHANNEL_STATE, ++sequence);
        pump(&phone);
    });
    assert_true(heard <= 2000 + 1000 * (clock_seconds() - began_s));

    int stream = open_stream(loopback, &phone.token);
    static const uint8_t NOTHING[5 * 1000] = {0}; // messages of an unknown type
    UNTIL(is_closed(stream), {
        for (int i = 0; i < 20; i++)
            send(stream, NOTHING, sizeof NOTHING, MSG_NOSIGNAL);
        pump(&phone);
    });
    assert_false(phone.cut_off);
    close(stream);
    enet_host_destroy(phone.enet);
}

static void await_stage(const Loopback *loopback, ArrivalStage stage) {
    UNTIL(server_last_arrival(loopback->server).stage == stage, clock_sleep(0.002));
}

static void the_host_tells_how_far_a_phone_got(void **state) {
    Loopback *loopback = *state;
    assert_int_equal(server_last_arrival(loopback->server).stage, ARRIVAL_NONE);
    static const char REQUEST[] = "GET /?code=X HTTP/1.1\r\nHost: game\r\n\r\n";
    int page = open_connection(loopback->config.port + 1);
    send(page, REQUEST, strlen(REQUEST), 0);
    await_stage(loopback, ARRIVAL_OPENED_PAGE);
    close(page);
    close(open_connection(loopback->config.port + 2));
    await_stage(loopback, ARRIVAL_AT_WARNING);
    enet_host_destroy(greet(loopback, "WRONG").enet);
    await_stage(loopback, ARRIVAL_WRONG_CODE);
    Phone phone = greet(loopback, LOOPBACK_CODE);
    await_stage(loopback, ARRIVAL_JOINED);
    say_input(&phone, WIRE_CHANNEL_RELIABLE, 1);
    UNTIL(server_last_arrival(loopback->server).stage == ARRIVAL_PLAYING, pump(&phone));
    say(&phone, WIRE_CHANNEL_RELIABLE, (WireMessage){.type = WIRE_GOODBYE});
    UNTIL(server_last_arrival(loopback->server).stage == ARRIVAL_LEFT, pump(&phone));
    enet_host_destroy(phone.enet);
}

static void a_phone_past_the_warning_is_not_sent_back_to_it(void **state) {
    (void)state;
    Arrivals *arrivals = arrivals_create((Tap){0});
    arrivals_note_secure_connection(arrivals, 1);
    arrivals_note_page(arrivals, 1, true);
    arrivals_note_secure_connection(arrivals, 1);
    assert_int_equal(arrivals_latest(arrivals).stage, ARRIVAL_OPENED_PAGE);
    arrivals_note_secure_connection(arrivals, 2);
    assert_int_equal(arrivals_latest(arrivals).stage, ARRIVAL_AT_WARNING);
    arrivals_destroy(arrivals);
}

static void a_flood_pushes_out_only_its_own(void **state) {
    (void)state;
    Occupant occupants[] = {{.present = true, .address = 1, .since_s = 1, .seated = true},
                            {.present = true, .address = 2, .since_s = 2},
                            {.present = true, .address = 3, .since_s = 5},
                            {.present = true, .address = 3, .since_s = 4},
                            {.present = true, .address = 3, .since_s = 3, .seated = true}};
    const int order[] = {3, 1, 2, 0, 4};
    for (int i = 0; i < COUNT_OF(order); i++) {
        assert_int_equal(eviction_choose_leaver(occupants, COUNT_OF(occupants)), order[i]);
        occupants[order[i]].present = false;
    }
    assert_int_equal(eviction_choose_leaver(occupants, COUNT_OF(occupants)), -1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LOOPBACK_TEST(two_hundred_silent_peers_keep_nobody_out),
        LOOPBACK_TEST(more_silent_peers_than_fit_keep_nobody_out),
        LOOPBACK_TEST(a_crowd_that_shares_a_token_keeps_nobody_out),
        LOOPBACK_TEST(peers_that_never_finish_connecting_give_way),
        LOOPBACK_TEST(idle_and_slow_streams_give_way_to_players),
        LOOPBACK_TEST(a_chatterer_is_heard_only_at_the_stated_rate),
        LOOPBACK_TEST(the_host_tells_how_far_a_phone_got),
        cmocka_unit_test(a_phone_past_the_warning_is_not_sent_back_to_it),
        cmocka_unit_test(a_flood_pushes_out_only_its_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
