// Watches one client's messages: how far it has got, and what it has done wrong. No lock, no clock.
#pragma once

#include "faults.h"
#include "server/tap.h"

enum { WITNESS_GAPS = 15 };

// Starts zeroed.
typedef struct {
    char faults[FAULT_COUNT][160]; // what was first seen of each, or empty

    int welcomes;
    WireToken token; // the last WELCOME's
    bool refused, left, dropped;
    int welcomes_when_dropped;
    double goodbye_s; // when the game first said it
    int hellos_since_goodbye;
    uint32_t sent_frame, acknowledged_frame;

    // Since the last WELCOME.
    struct {
        bool has_view;
        int inputs;       // that the game would take
        int stale_inputs; // in a row
        WireInput last;
        double last_s;
    } visit;
    int inputs; // of all visits
    double heard_input_s;
    double gaps_s[WITNESS_GAPS];
    int gap_count;

    int accel_count;
    double accel_sum[3], accel_length_sum;
    bool saw_stick, saw_touch, saw_press;
} Witness;

void witness_hear(Witness *witness, const TappedBytes *overheard, double now_s);
