// How a session is run: alone, as a party, or by something that brings a mode of its own. All that
// differs between them is in this table.
#pragma once

#include "play/seats.h"

struct Mode {
    // It starts and ends the rounds itself, and shows off between them. There are then no menus, no
    // starting over and no freezing.
    bool runs_itself;
    // Each half of the keyboard, and each gamepad, is a player of its own.
    bool keeps_devices_apart;
    // Any phone may take the ball while nobody has it, and a player who is stuck may start over.
    bool is_solo;

    // The ball that a device steers, or NO_PLACE. With `may_take`, it may be given a free one.
    int (*place_of)(Session *session, Holder holder, bool may_take);
    // Has the first look at each event. Returns whether it has used it up. May be NULL.
    bool (*intercept)(Session *session, const DeviceEvent *event);
    // Before each frame's ticks: names the phone that steers each ball.
    void (*seat_phones)(Session *session, Seats *seats, double elapsed_s,
                        PhoneId steerers[SIM_MAX_BALLS]);
    // Each frame of the title: starts the round when it is time. May be NULL.
    void (*wait_at_title)(Session *session, double elapsed_s);
    // After each frame's ticks. May be NULL.
    void (*end_frame)(Session *session);
};

extern const Mode SOLO_MODE, PARTY_MODE;
