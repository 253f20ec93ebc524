// Between a phone and the queue: what its wishes and its input mean, and what it is told.
#pragma once

#include "rules/queue/queue.h"
#include "server/server.h"

#include <cglm/struct.h>

enum { VISIT_DRAWING_WAIT_S = 15 }; // from one of a visitor's drawings to the next

// What has been heard from one phone. Starts zeroed.
typedef struct {
    uint32_t wish; // the number of the last
    WireNameVerdict name_verdict;
    bool has_steered;
    WireInput input;
    vec3s resting_accel; // a phone that was put down still leans, but no longer moves
} HeardPhone;

// Acts on a new wish about the queue. Returns true for a new one of another kind, such as a name or
// a drawing, which is the caller's to act on.
bool visit_hear_wish(Queue *queue, HeardPhone *heard, Visitor *visitor, const WireWish *wish);
void visit_hear_input(Queue *queue, HeardPhone *heard, Visitor *visitor, const ServerPhone *phone);

// All but its `drawing`.
WireTicket visit_ticket(const Queue *queue, const HeardPhone *heard, const Visitor *visitor);
// Whether its seat is held, and whether it gets a player's pictures or a spectator's.
ServerCare visit_care(const Queue *queue, const Visitor *visitor);
