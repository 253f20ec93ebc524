// The mock's end of the link: the game's own host, with forced states, a log and a witness between
// it and the phones, and perhaps a bad network. Call these from the main thread.
#pragma once

#include "forced.h"
#include "platform/threads.h"
#include "relay/relay.h"
#include "stand.h"
#include "transcript.h"
#include "witness.h"

// Starts zeroed, but for what is marked as a setting.
typedef struct {
    Server *server;
    ServerPhone phones[SERVER_MAX_PHONES];
    int phone_count;
    Forced forced; // takes effect with mock_apply
    bool is_stand; // a setting
    MockStand stand;

    bool wants_relay;   // a setting
    RelayFaults faults; // a setting; later changes take effect with mock_apply
    Relay *relay;
    double silent_until_s;
    bool quitting;

    Lock lock; // over the rest, which the link's threads use
    Forced applied;
    Transcript transcript; // its detail is a setting
    Witness witness;
} Mock;

// As server_start. Call mock_stop even when it fails.
bool mock_start(Mock *mock, ServerConfig config, Error *error, int *exit_status);
void mock_stop(Mock *mock);

void mock_apply(Mock *mock);
void mock_send_event(Mock *mock, WireEvent event);
Witness mock_witness(Mock *mock);
