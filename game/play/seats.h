// Which phone has the ball, and what every phone is told. The first to send input steers; it keeps
// the ball through a silence, unless another phone is waiting. No silence counts in a pause. In a
// party each takes a ball of its own. The others watch.
#pragma once

#include "play/input/phone_input.h"
#include "play/session.h"
#include "server/server.h"

// Start one as `Seats seats = {.host = host};`.
typedef struct {
    Server *server;
    ServerPhone phones[SERVER_MAX_PHONES];
    int phone_count;
    PhoneId steerers[SIM_MAX_BALLS]; // by place
    PhoneInput phone_inputs[SIM_MAX_BALLS];
    double absent_s[SIM_MAX_BALLS]; // how long each steerer has been silent, outside pauses
    bool steerer_lost;              // everyone who plays is a phone that has gone quiet
} Seats;

// Before the frame's ticks.
void seats_read(Seats *seats, Session *session, double elapsed_s);

// The same in two steps, for a stand, which chooses who steers in each place. Zero is nobody.
void seats_look(Seats *seats);
void seats_steer(Seats *seats, Session *session, const PhoneId steerers[SIM_MAX_BALLS],
                 double elapsed_s);
// NO_PLACE for a phone that only watches.
int seats_place_of(const Seats *seats, PhoneId id);
// NULL where it has no seat.
const ServerPhone *seats_find(const Seats *seats, PhoneId id);

// After the ticks.
void seats_tell(const Seats *seats, const Session *session);

bool seats_want_picture(const Seats *seats);
