// The order of a stand's queue: first come, first served, but a second turn only after everyone who
// is waiting for a first. For game/stand alone.
#pragma once

#include "stand/stand.h"

static inline bool queue_holds(const Visitor *visitor) {
    return visitor->stage == WIRE_STAGE_WAITING || visitor->stage == WIRE_STAGE_CALLED;
}

// The house phone and the desk are someone new each time.
static inline bool queue_is_shared(const Visitor *visitor) {
    return visitor->house || visitor->id == STAND_DESK;
}

// Where there is no place to be had, the visitor's remark says why.
bool queue_join(Stand *stand, Visitor *visitor);

// At the head, for one more call.
void queue_rejoin(Stand *stand, Visitor *visitor);
// Gives each the place in which they will really be called.
void queue_renumber(Stand *stand);
// How many are called next, if as many are waiting: four while the queue is long.
int queue_call_size(const Stand *stand);
// Sets the stage, takes away any place that it does not have room for, and numbers the rest.
void queue_move(Stand *stand, Visitor *visitor, WireStage stage, WireRemark remark);

// Who would be called next, or NULL. One who is resting comes only when nobody else does.
Visitor *queue_next(const Stand *stand);

void queue_note_turn(Stand *stand, const Visitor *visitor);

void queue_note_score(Stand *stand, const Visitor *visitor);
// A place has been used up, by a turn or by its last call; the likely wait learns from that.
void queue_note_pace(Stand *stand);
