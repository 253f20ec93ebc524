// The states that the mock has been told to hold, and what they do to the messages.
#pragma once

#include "recode.h"
#include "server/tap.h"

// All zeros forces nothing.
typedef struct {
    bool has_phase, has_message, has_diameter, has_clock;
    WireStatus status; // those parts of it, and its coaching
    bool watching, shows_cards, has_host;
    bool refusing;
    uint8_t refusal;
    bool closed; // HELLO is answered with GOODBYE, and so is an EVENT replaced
    bool later;  // unknown types, and trailing fields
    Recoding recoding;
    bool dropping;       // all but a HELLO ends its connection
    bool shift_counters; // the INPUT after WELCOME has counters that no client could have kept

    bool has_stage, has_remark, has_verdict, has_place, has_due, has_name, has_result, has_drawing;
    WireTicket ticket; // those parts of it
} Forced;

void forced_change_status(const Forced *forced, WireStatus *status);
void forced_change_ticket(const Forced *forced, WireTicket *ticket);

// As in FaultInjector.
bool forced_intercept(const Forced *forced, const TappedBytes *incoming, WireBytes *answer);
bool forced_rewrite(const Forced *forced, const TappedBytes *outgoing, WireBytes *replacement);
