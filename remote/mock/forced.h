// The states that the mock has been told to hold, and what they do to the messages.
#pragma once

#include "host/tap.h"
#include "recode.h"

// All zeros forces nothing.
typedef struct {
    bool has_phase, has_message, has_diameter, has_clock;
    WireStatus status; // those parts of it, and its coaching
    bool watching;
    bool refusing;
    uint8_t refusal;
    bool closed; // HELLO is answered with GOODBYE, and so is an EVENT replaced
    bool later;  // unknown types, and trailing fields
    Recoding recoding;
    bool dropping;       // all but a HELLO ends its connection
    bool shift_counters; // the INPUT after WELCOME has counters that no client could have kept
} Forced;

void forced_change_status(const Forced *forced, WireStatus *status);

// As in Meddler.
bool forced_intercept(const Forced *forced, const Overheard *incoming, WireBytes *answer);
bool forced_rewrite(const Forced *forced, const Overheard *outgoing, WireBytes *replacement);
