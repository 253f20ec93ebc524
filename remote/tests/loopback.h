// A real host on free loopback ports, as a cmocka fixture, and the client library to join it.
#pragma once

#include "client/client.h"
#include "link_test.h"
#include "platform/clock.h"
#include "server/server.h"

#define LOOPBACK_CODE "Roll42"
#define LOOPBACK_TEST(test) cmocka_unit_test_setup_teardown(test, loopback_start, loopback_stop)

// Repeats the statement until the condition holds, and fails after 20 seconds.
#define UNTIL(condition, statement)                                                                \
    for (double deadline_s = clock_seconds() + 20; !(condition);) {                                \
        assert_true(clock_seconds() < deadline_s);                                                 \
        statement;                                                                                 \
    }

typedef struct {
    Path page_folder, data_folder;
    ServerConfig config;
    Server *server;
    ServerPhone phones[SERVER_MAX_PHONES]; // as of the last loopback_look
} Loopback;

int loopback_start(void **state);
int loopback_stop(void **state);

// Takes a snapshot, and returns the count of phones.
int loopback_look(Loopback *loopback);
// Submits a square picture of noise, once the first phone wants one.
void loopback_submit(Loopback *loopback, int side);

// Returns a client that has joined or failed. It asks for 32x18 pictures.
Client *loopback_connect(const Loopback *loopback, const char *code, WireToken token);
// The same, with the right code, and it must have joined.
Client *loopback_join(const Loopback *loopback);
// Lets the client work for a moment, dropping what it receives.
void loopback_pump(Client *client);
WireMessage loopback_await(Client *client, WireType type);
