// The order of a stand's queue: first come, first served, but a second turn only after everyone who
// is waiting for a first. For game/stand alone.
#pragma once

#include "rules/queue/queue.h"

static inline bool order_holds(const Visitor *visitor) {
    return visitor->stage == WIRE_STAGE_WAITING || visitor->stage == WIRE_STAGE_CALLED;
}

// The house phone and the desk are someone new each time.
static inline bool order_is_shared(const Visitor *visitor) {
    return visitor->house || visitor->id == QUEUE_KEYBOARD;
}

// Where there is no place to be had, the visitor's remark says why.
bool order_join(Queue *queue, Visitor *visitor);

// At the head, for one more call.
void order_rejoin(Queue *queue, Visitor *visitor);
// Gives each the place in which they will really be called.
void order_renumber(Queue *queue);
// How many are called next, if as many are waiting: four while the queue is long.
int order_call_size(const Queue *queue);
// Sets the stage, takes away any place that it does not have room for, and numbers the rest.
void order_move(Queue *queue, Visitor *visitor, WireStage stage, WireRemark remark);

// Who would be called next, or NULL. One who is resting comes only when nobody else does.
Visitor *order_next(const Queue *queue);

void order_note_turn(Queue *queue, const Visitor *visitor);

void order_note_score(Queue *queue, const Visitor *visitor);
// A place has been used up, by a turn or by its last call; the likely wait learns from that.
void order_note_pace(Queue *queue);
