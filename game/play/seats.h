// Which phone has the ball, and what every phone is told. The first to send input steers; it keeps
// the ball through a silence, unless another phone is waiting. The others watch.
#pragma once

#include "controls/handset.h"
#include "host/host.h"
#include "play/session.h"

// Start one as `Seats seats = {.host = host};`.
typedef struct {
    Host *host;
    HostPhone phones[HOST_MAX_PHONES];
    int phone_count;
    PhoneId steerer;
    bool steerer_lost; // it has gone quiet
    Handset handset;
} Seats;

// Before the frame's ticks.
void seats_read(Seats *seats, Session *session, double elapsed_s);

// The same in two steps, for a stand, which chooses who steers. `phone` may be NULL.
void seats_look(Seats *seats);
void seats_steer(Seats *seats, Session *session, const HostPhone *phone, double elapsed_s);

// NULL where it has no seat.
const HostPhone *seats_find(const Seats *seats, PhoneId id);

// After the ticks.
void seats_tell(const Seats *seats, const Session *session);

bool seats_want_picture(const Seats *seats);
