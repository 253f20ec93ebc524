// A stand's drawings, from the visitor's phone to the ball. Time is passed in.
#pragma once

#include "level/drawing.h"
#include "wire/messages.h"

enum { DOODLES_KEPT = 64, DOODLES_MOST_PENDING = 24 };

typedef struct {
    int number; // from 1; 0 in an empty slot
    uint32_t drawer;
    WireDrawing state; // from WIRE_DRAWING_HELD on
    bool is_approved;
    bool is_in_round;
    double drawn_s;
    Drawing drawing;
} Doodle;

// Starts zeroed.
typedef struct {
    Doodle items[DOODLES_KEPT];
    int newest;
} Doodles;

// It has yet to be rolled up, and still may be.
bool doodles_is_pending(const Doodle *doodle);

// These two give NULL for none.
Doodle *doodles_find(Doodles *doodles, int number);
const Doodle *doodles_last_of(const Doodles *doodles, uint32_t drawer);

// Returns WIRE_DRAWING_HELD, or why it is not taken.
WireDrawing doodles_add(Doodles *doodles, uint32_t drawer, const char *name,
                        const WireStroke *stroke, double now_s);

// The one that has waited longest in that state, or NULL.
Doodle *doodles_oldest(Doodles *doodles, WireDrawing state);
