// A pretend round that walks through every phase a client must show. The ball grows while it is
// steered and wins after a third of the time limit; left alone, it runs out of time.
#pragma once

#include "rules/tilt.h"
#include "server/server.h"

// Starts zeroed, but for `limit_s`.
typedef struct {
    double limit_s;
    PhoneId player;
    bool has_player;                    // and it is not silent
    uint8_t presses[WIRE_BUTTON_COUNT]; // the player's, as last seen
    Tilt tilt;
    WireStatus status;
} MockRound;

// Starts the countdown for this player, whether or not it has sent input.
void round_begin(MockRound *round, const ServerPhone *player);

// Also sends the events. Returns the player's input, or a neutral one.
WireInput round_update(MockRound *round, Server *server, const ServerPhone *phones, int phone_count,
                       double step_s);
WireStatus round_status(const MockRound *round, const ServerPhone *phone);
