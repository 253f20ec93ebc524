// How far each phone has got with joining, for the join screen. Phones are told apart by address.
// Any thread may call.
#pragma once

#include "server/tap.h"

typedef enum {
    ARRIVAL_NONE,
    ARRIVAL_OPENED_PAGE,
    ARRIVAL_AT_WARNING, // it came to the HTTPS port, and has asked for nothing there
    ARRIVAL_WRONG_CODE,
    ARRIVAL_GAME_FULL,
    ARRIVAL_WRONG_VERSION,
    ARRIVAL_JOINED,
    ARRIVAL_PLAYING, // it sends input
    ARRIVAL_LEFT,
} ArrivalStage;

typedef struct {
    ArrivalStage stage;
    double silent_s;
} Arrival;

typedef struct Arrivals Arrivals;

// `onward` is told all that the tap of arrivals_tap overhears.
Arrivals *arrivals_create(Tap onward);
void arrivals_destroy(Arrivals *arrivals);

Tap arrivals_tap(Arrivals *arrivals);
void arrivals_note_page(Arrivals *arrivals, uint32_t address, bool secure);
void arrivals_note_secure_connection(Arrivals *arrivals, uint32_t address);

// The phone that took a step most recently.
Arrival arrivals_latest(Arrivals *arrivals);
