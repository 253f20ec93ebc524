// The relay does to plain sockets what its faults say. A loaded machine only adds time, so times
// are checked from below.
#include "platform/clock.h"
#include "relay/relay.h"
#include "relay/sockets.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>
#include <math.h>
#include <poll.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

enum { PATIENCE_MS = 30000 };

typedef struct {
    Relay *relay;
    int client, server;
} Ends;

static void await(int socket) {
    assert_int_equal(poll(&(struct pollfd){socket, POLLIN, 0}, 1, PATIENCE_MS), 1);
}

static Ends connect_through(int type, RelayFaults faults) {
    int listener = sockets_listen(type, IP_LOOPBACK, 0);
    RelayConfig config = {.target_port = socket_local_end(listener).port,
                          .tcp_only = type == SOCKET_TCP,
                          .seed = 1,
                          .faults = faults};
    Error error;
    Ends ends = {.relay = relay_start(&config, &error), .server = listener};
    assert_non_null(ends.relay);
    ends.client = sockets_connect_loopback(type, relay_port(ends.relay));
    if (type == SOCKET_TCP) {
        await(listener);
        ends.server = socket_accept(listener, NULL);
        close(listener);
    }
    return ends;
}

static void close_ends(Ends ends) {
    close(ends.client);
    close(ends.server);
    relay_stop(ends.relay);
}

// Sends a pattern down, and returns how much of it came, unchanged, before any end.
static int stream_down(Ends ends, int size) {
    int sent = 0, received = 0;
    while (received < size) {
        uint8_t bytes[4096];
        int count = size - sent < COUNT_OF(bytes) ? size - sent : COUNT_OF(bytes);
        for (int i = 0; i < count; i++)
            bytes[i] = (uint8_t)((sent + i) % 251);
        count = count ? (int)send(ends.server, bytes, (size_t)count, MSG_NOSIGNAL) : 0;
        sent += count > 0 ? count : 0;
        if (count <= 0)
            await(ends.client);
        count = (int)recv(ends.client, bytes, sizeof bytes, 0);
        if (count == 0 || (count < 0 && !socket_would_block()))
            break;
        for (int i = 0; i < count; i++)
            assert_int_equal(bytes[i], received++ % 251);
    }
    return received;
}

static void test_delay_adds_up_each_way(void **state) {
    (void)state;
    Ends ends = connect_through(SOCKET_TCP, (RelayFaults){.delay_s = 0.015, .tcp_delay_s = 0.005});
    double quickest_s = INFINITY;
    for (int i = 0; i < 10; i++) {
        double began_s = clock_seconds();
        assert_int_equal(stream_down(ends, 1), 1);
        assert_int_equal(stream_down((Ends){ends.relay, ends.server, ends.client}, 1), 1);
        quickest_s = fmin(quickest_s, clock_seconds() - began_s);
    }
    print_message("a round trip of 40 ms took %.2f ms\n", quickest_s * 1000);
    assert_true(quickest_s >= 0.040);
    close_ends(ends);
}

static void test_the_cap_slows_a_stream_and_pushes_back(void **state) {
    (void)state;
    Ends ends = connect_through(SOCKET_TCP, (RelayFaults){.bits_per_s = 5e6});
    double began_s = clock_seconds();
    assert_int_equal(stream_down(ends, 250000), 250000);
    print_message("5 Mbit/s carried %.2f Mbit/s\n", 2 / (clock_seconds() - began_s));
    assert_true(clock_seconds() - began_s >= 0.4);

    relay_set_faults(ends.relay, (RelayFaults){.bits_per_s = 8000});
    setsockopt(ends.server, SOL_SOCKET, SO_SNDBUF, &(int){1 << 15}, sizeof(int));
    static const uint8_t BYTES[1 << 14];
    int accepted = 0;
    while (poll(&(struct pollfd){ends.server, POLLOUT, 0}, 1, 200) == 1)
        accepted += (int)send(ends.server, BYTES, sizeof BYTES, 0);
    assert_in_range(accepted, 1, 500000);
    close_ends(ends);
}

static void test_loss_stalls_a_stream_but_changes_no_byte(void **state) {
    (void)state;
    Ends ends = connect_through(SOCKET_TCP, (RelayFaults){.loss = 0.1, .jitter_s = 0.01});
    assert_int_equal(stream_down(ends, 100000), 100000);
    assert_true(relay_counts(ends.relay).tcp_stalls > 0);
    close_ends(ends);
}

static void test_a_cut_comes_after_exactly_so_many_bytes(void **state) {
    (void)state;
    Ends ends = connect_through(SOCKET_TCP, (RelayFaults){0});
    relay_cut_tcp(ends.relay, 1234);
    assert_in_range(stream_down(ends, 5000), 0, 1234);
    assert_int_equal(relay_counts(ends.relay).tcp_bytes_down, 1234);
    assert_int_equal(relay_counts(ends.relay).connections_cut, 1);
    close_ends(ends);
}

static void test_silence_holds_a_stream_and_its_end(void **state) {
    (void)state;
    Ends ends = connect_through(SOCKET_TCP, (RelayFaults){0});
    relay_set_faults(ends.relay, (RelayFaults){.tcp_silent = true});
    assert_int_equal(send(ends.server, "late", 4, 0), 4);
    shutdown(ends.server, SHUT_WR);
    assert_int_equal(poll(&(struct pollfd){ends.client, POLLIN, 0}, 1, 100), 0);
    relay_set_faults(ends.relay, (RelayFaults){0});
    char text[8];
    await(ends.client);
    assert_int_equal(recv(ends.client, text, sizeof text, 0), 4);
    await(ends.client);
    assert_int_equal(recv(ends.client, text, sizeof text, 0), 0);
    close_ends(ends);
}

static void test_datagrams_are_lost_doubled_and_reordered_as_counted(void **state) {
    (void)state;
    enum { SENT = 100 };
    Ends ends =
        connect_through(SOCKET_UDP, (RelayFaults){.loss = 0.2, .doubling = 0.1, .jitter_s = 0.05});
    for (int i = 0; i < SENT; i++)
        assert_int_equal(send(ends.client, &(uint8_t){(uint8_t)i}, 1, 0), 1);
    for (int ms = 0; relay_counts(ends.relay).datagrams < SENT && ms < PATIENCE_MS; ms++)
        clock_sleep(0.001);
    RelayCounts counts = relay_counts(ends.relay);
    int copies[256] = {0}, newest = 0, late = 0, missing = 0, doubled = 0;
    for (uint64_t i = 0; i < SENT - counts.datagrams_lost + counts.datagrams_doubled; i++) {
        uint8_t number;
        await(ends.server);
        assert_int_equal(recv(ends.server, &number, 1, 0), 1);
        copies[number]++;
        late += number < newest;
        newest = number > newest ? number : newest;
    }
    for (int i = 0; i < SENT; i++) {
        missing += copies[i] == 0;
        doubled += copies[i] == 2;
    }
    assert_in_range(missing, 10, 30);
    assert_int_equal(missing, counts.datagrams_lost);
    assert_in_range(doubled, 2, 16);
    assert_true(late > 0);
    assert_int_equal(late, relay_counts(ends.relay).datagrams_reordered);
    close_ends(ends);
}

static void test_a_port_in_use_is_refused(void **state) {
    (void)state;
    Error error;
    Relay *first = relay_start(&(RelayConfig){0}, &error);
    assert_null(relay_start(&(RelayConfig){.port = relay_port(first) + 2}, &error));
    assert_non_null(strstr(error.text, "in use"));
    relay_stop(first);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_delay_adds_up_each_way),
        cmocka_unit_test(test_the_cap_slows_a_stream_and_pushes_back),
        cmocka_unit_test(test_loss_stalls_a_stream_but_changes_no_byte),
        cmocka_unit_test(test_a_cut_comes_after_exactly_so_many_bytes),
        cmocka_unit_test(test_silence_holds_a_stream_and_its_end),
        cmocka_unit_test(test_datagrams_are_lost_doubled_and_reordered_as_counted),
        cmocka_unit_test(test_a_port_in_use_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
