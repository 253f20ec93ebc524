// Judges a seated line. Either half can die with no error, so each is asked for proof of life: UDP
// for answers to pings, and TCP for the frames that are known to be owed.
#pragma once

#include "client/line.h"

typedef enum {
    HEALTH_GOOD,
    HEALTH_NO_STREAM, // the game answers on UDP alone
    HEALTH_NO_ANSWER,
} LinkVerdict;

// Starts zeroed.
typedef struct {
    enet_uint32 answer_time; // ENet's time of the newest answer
    double next_ping_s;
    int unanswered_pings;
    uint64_t streamed_total;
    double checked_s;
    double owed_s;        // how long the program has been awake with a frame owed and no byte of it
    double stream_lost_s; // zero until then
    bool answered_since_loss;
} Health;

// Call it after each wait, as it sends the pings.
LinkVerdict health_check(Health *health, ClientLink *line, bool is_owed_a_frame, double now_s);
