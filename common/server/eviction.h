// Who gives way when a table of connections is full, so that a newcomer is never turned away.
#pragma once

#include "server/rate_limit.h"

#include <stdint.h>

// One connection, on any transport. Starts zeroed.
typedef struct {
    bool present;
    bool seated; // it has shown the code or a token
    uint32_t address;
    double since_s;
    RateLimit allowance;
} Occupant;

int eviction_count(const Occupant *occupants, int capacity);

// The place of the one to close, or -1 where nobody is present. Guests with no seat go first; of
// those, the address that has most; of its, the oldest. So a flood only pushes itself out. A seat
// is no shelter for an address that holds over a quarter of the places.
int eviction_choose_leaver(const Occupant *occupants, int capacity);
