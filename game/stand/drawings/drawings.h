// A stand's drawings, from the visitor's phone to the ball. Time is passed in.
#pragma once

#include "level/drawing.h"
#include "protocol/messages.h"

enum { DRAWINGS_KEPT = 64, DRAWINGS_MOST_PENDING = 24 };

typedef struct {
    int number; // from 1; 0 in an empty slot
    uint32_t drawer;
    WireDrawing state; // from WIRE_DRAWING_HELD on
    bool is_approved;
    bool is_in_round;
    double drawn_s;
    Drawing drawing;
} VisitorDrawing;

// Starts zeroed.
typedef struct {
    VisitorDrawing items[DRAWINGS_KEPT];
    int newest;
} VisitorDrawings;

// It has yet to be rolled up, and still may be.
bool drawings_is_pending(const VisitorDrawing *drawn);

// These two give NULL for none.
VisitorDrawing *drawings_find(VisitorDrawings *drawings, int number);
const VisitorDrawing *drawings_last_of(const VisitorDrawings *drawings, uint32_t drawer);

// Returns WIRE_DRAWING_HELD, or why it is not taken.
WireDrawing drawings_add(VisitorDrawings *drawings, uint32_t drawer, const char *name,
                         const WireStroke *stroke, double now_s);

// The one that has waited longest in that state, or NULL.
VisitorDrawing *drawings_oldest(VisitorDrawings *drawings, WireDrawing state);
