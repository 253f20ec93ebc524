// A pretend demo stand: the game's own queue, with made-up visitors, drawings and results.
#pragma once

#include "round.h"

#include "rules/queue/visit.h"

enum { STAND_MOST_CROWD = 99 };

typedef struct {
    PhoneId id; // zero for a free slot
    HeardPhone heard;
    WireDrawing drawing;
    double drawing_moved_s, draws_from_s;
} MockPhone;

// Starts zeroed, but for the settings.
typedef struct {
    int crowd;  // a setting: the made-up visitors that someone who joins an empty queue finds
    bool house; // a setting: every phone is the stand's own
    bool deaf;  // a setting: wishes are not acted on

    Queue queue;
    MockPhone phones[SERVER_MAX_PHONES];
    bool has_round;
    uint32_t scores, made_up; // results and made-up visitors so far
} MockStand;

// Acts on wishes and input, and runs the round of whoever has the ball. Returns their input.
WireInput stand_update(MockStand *stand, MockRound *round, Server *server,
                       const ServerPhone *phones, int phone_count, double step_s);

// For a phone of the last update.
WireTicket stand_ticket(MockStand *stand, PhoneId phone);
