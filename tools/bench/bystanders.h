// Phones that wait in a stand's queue and watch, on a thread of their own. Half are the client
// library, and half poll over HTTP as the page does where it has no WebSocket, which costs the game
// most. Their views all differ.
#pragma once

#include "core/error.h"

typedef struct Bystanders Bystanders;

// Since the timing began.
typedef struct {
    int waiting; // those with a place in the queue, and some pictures
    double frames, png_bytes;
} Onlooking;

// They arrive after `delay_s`, and count from `timed_after_s`. Returns NULL on failure.
Bystanders *bystanders_start(int port, int count, double delay_s, double timed_after_s,
                             Error *error);
Onlooking bystanders_stop(Bystanders *bystanders);
