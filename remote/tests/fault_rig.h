// A stand-in game and the public client library, with the relay between them, all turned by the
// test's own thread.
#pragma once

#include "loopback.h"
#include "relay/relay.h"

#include <korokoro_client.h>

#define FAULT_TEST(test) cmocka_unit_test_setup_teardown(test, rig_start, rig_stop)
#define RIG_UNTIL(rig, condition) UNTIL(condition, rig_turn(rig))

typedef struct {
    Loopback *game;
    Relay *relay;
    KorokoroClient *client;
    bool draws;     // whether the game submits pictures
    bool has_phone; // whether `phone` is in the game now
    ServerPhone phone;
    PhoneId first_id;

    // What the client has told its caller.
    unsigned states; // a bit for each that it has entered since joining
    uint32_t frames, moments;
    uint32_t newest_sent, newest_shown; // input sequences
    size_t png_size;
} Rig;

// The client has joined, and frames are flowing.
int rig_start(void **state);
int rig_stop(void **state);

// One frame of the game and one turn of the client. Fails on a damaged or out-of-order picture.
void rig_turn(Rig *rig);
void rig_run_for(Rig *rig, double seconds);
void rig_await_state(Rig *rig, KorokoroState state);
// Waits until an input that is sent from now on has reached the game, and a picture of it is back.
void rig_await_round_trip(Rig *rig);
// The same, and the phone must have the seat that it began with, and the game no other.
void rig_assert_plays_on(Rig *rig);
