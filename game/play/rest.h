// A game that nobody is touching holds its picture still, and draws it only now and then.
#pragma once

#include "play/seats.h"

// Starts zeroed.
typedef struct {
    uint64_t seen; // a hash of what a phone can change
    double quiet_s, undrawn_s;
    bool is_resting;
} Rest;

// Call it each turn of the loop, after input. `stirred` is whether the window had any event.
// Returns whether to draw.
bool rest_follow(Rest *rest, const Session *session, const Seats *seats, bool stirred,
                 double elapsed_s);
