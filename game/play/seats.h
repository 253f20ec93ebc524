// The phones in a session: what those that steer are doing, and what every one is told. The
// session's mode says which ones steer.
#pragma once

#include "play/input/phone_input.h"
#include "play/session.h"
#include "server/server.h"

// After this long a ball goes to someone else. It outlasts a 5 s break in the Wi-Fi, and joining
// again.
enum { SEATS_GIVE_WAY_S = 10 };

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

// For a mode that lets a silent phone's ball go. No silence counts in a pause.
void seats_count_absence(Seats *seats, const Session *session, double elapsed_s);
// It has sent input within the last second.
bool seats_is_live(const ServerPhone *phone);
// NO_PLACE for a phone that only watches.
int seats_place_of(const Seats *seats, PhoneId id);
// NULL where it has no seat.
const ServerPhone *seats_find(const Seats *seats, PhoneId id);

// After the ticks.
void seats_tell(const Seats *seats, const Session *session);
