// A pretend demo stand: a queue of real phones behind made-up visitors, with calls, names and
// results. It is just enough of the real one for a client to meet every stage by itself.
#pragma once

#include "round.h"

enum { QUEUE_MOST_CROWD = 99 };

typedef struct {
    PhoneId id; // zero for a free slot
    WireTicket ticket;
    WireInput seen;       // its last input
    double ready_until_s; // a call before then is answered already
    double finished_s, drawn_s;
} MockGuest;

// Starts zeroed, but for the settings.
typedef struct {
    int crowd;  // a setting: the made-up visitors that someone who joins an empty queue finds
    bool house; // a setting: every phone is the stand's own
    bool deaf;  // a setting: wishes are not acted on

    MockGuest guests[SERVER_MAX_PHONES];
    PhoneId line[SERVER_MAX_PHONES + QUEUE_MOST_CROWD]; // those who wait, in order
    int line_count;
    PhoneId current;   // called or playing; zero for nobody
    double turn_s;     // left of a call, or of a made-up visitor's turn
    uint32_t scores;   // results so far
    uint32_t invented; // names so far
} Queue;

// Acts on wishes and input, and runs the round of whoever has the ball. Returns their input.
WireInput queue_update(Queue *queue, Round *round, Server *server, const ServerPhone *phones,
                       int phone_count, double now_s, double step_s);

// For a phone of the last update.
WireTicket queue_ticket(Queue *queue, const Round *round, PhoneId phone);
