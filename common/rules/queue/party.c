// A long queue is called four at a time. A party waits for nobody: it begins with those who answer,
// and goes on when one of them leaves.
#include "rules/queue/internal.h"
#include "rules/queue/order.h"
#include "rules/queue/timeouts.h"

bool queue_has_answered(const Queue *queue, const Visitor *visitor) {
    return visitor->ready_until_s > queue->now_s;
}

bool queue_has_place_in_turn(const Queue *queue, VisitorId id) {
    for (int place = 0; place < QUEUE_PARTY_SIZE; place++) {
        if (queue->party[place] == id)
            return true;
    }
    return false;
}

static Visitor *member(const Queue *queue, int place, WireStage stage) {
    Visitor *visitor = queue_visitor(queue, queue->party[place]);
    return visitor && visitor->stage == stage ? visitor : NULL;
}

void party_answer(Queue *queue, Visitor *visitor) {
    if (queue->phase == QUEUE_ROUND)
        turns_admit(queue, visitor);
    else
        visitor->ready_until_s = queue->now_s + TIMEOUTS.call_s + TIMEOUTS.gather_s;
}

bool party_call(Queue *queue) {
    int size = order_call_size(queue);
    queue->recalled = 0;
    if (size == 1)
        return false;
    turns_enter(queue, QUEUE_CALL, order_next(queue)->id);
    queue->is_party = true;
    Visitor *next;
    for (int place = 0; place < size && (next = order_next(queue)); place++) {
        queue->party[place] = next->id;
        order_move(queue, next, WIRE_STAGE_CALLED, next->remark);
        if (queue_has_answered(queue, next))
            party_answer(queue, next);
    }
    return true;
}

void party_pass_over_absent(Queue *queue) {
    for (int place = 0; place < QUEUE_PARTY_SIZE; place++) {
        Visitor *called = member(queue, place, WIRE_STAGE_CALLED);
        if (!called)
            continue;
        queue->party[place] = 0;
        turns_pass_over(queue, called);
    }
}

static void watch_call(Queue *queue, double elapsed_s) {
    Visitor *first = NULL;
    bool all = true;
    for (int place = QUEUE_PARTY_SIZE - 1; place >= 0; place--) {
        Visitor *called = member(queue, place, WIRE_STAGE_CALLED);
        first = called && queue_has_answered(queue, called) ? called : first;
        all &= !called || queue_has_answered(queue, called);
    }
    queue->timers.answered_s = first ? queue->timers.answered_s + elapsed_s : 0;
    if (!first && queue->timers.phase_s >= TIMEOUTS.call_s)
        queue_skip(queue);
    if (!first || (!all && queue->timers.answered_s < TIMEOUTS.gather_s))
        return;
    turns_begin_round(queue, first);
    for (int place = 0; place < QUEUE_PARTY_SIZE; place++) {
        Visitor *called = member(queue, place, WIRE_STAGE_CALLED);
        if (called && queue_has_answered(queue, called))
            turns_admit(queue, called);
    }
}

void party_watch(Queue *queue, double elapsed_s) {
    if (queue->phase == QUEUE_CALL)
        watch_call(queue, elapsed_s);
    else if (queue->timers.phase_s >= TIMEOUTS.late_s)
        party_pass_over_absent(queue);
}

bool party_let_go(Queue *queue, const Visitor *visitor) {
    WireStage stage = queue->phase == QUEUE_CALL ? WIRE_STAGE_CALLED : WIRE_STAGE_PLAYING;
    const Visitor *other = NULL;
    for (int place = 0; queue->is_party && place < QUEUE_PARTY_SIZE; place++) {
        if (!other && queue->party[place] != visitor->id)
            other = member(queue, place, stage);
    }
    if (!other)
        return false;
    for (int place = 0; place < QUEUE_PARTY_SIZE; place++)
        queue->party[place] = queue->party[place] == visitor->id ? 0 : queue->party[place];
    queue->current = queue->current == visitor->id ? other->id : queue->current;
    return true;
}
