// A long queue is called four at a time. A party waits for nobody: it begins with those who answer,
// and goes on when one of them leaves.
#include "stand/patience.h"
#include "stand/queue.h"
#include "stand/turns.h"

bool stand_has_answered(const Stand *stand, const Visitor *visitor) {
    return visitor->ready_until_s > stand->now_s;
}

bool stand_has_place_in_turn(const Stand *stand, VisitorId id) {
    for (int place = 0; place < STAND_PARTY_SIZE; place++) {
        if (stand->party[place] == id)
            return true;
    }
    return false;
}

static Visitor *member(const Stand *stand, int place, WireStage stage) {
    Visitor *visitor = stand_visitor(stand, stand->party[place]);
    return visitor && visitor->stage == stage ? visitor : NULL;
}

void party_answer(Stand *stand, Visitor *visitor) {
    if (stand->phase == STAND_ROUND)
        turns_admit(stand, visitor);
    else
        visitor->ready_until_s = stand->now_s + PATIENCE.call_s + PATIENCE.gather_s;
}

bool party_call(Stand *stand) {
    int size = queue_call_size(stand);
    stand->recalled = 0;
    if (size == 1)
        return false;
    turns_enter(stand, STAND_CALL, queue_next(stand)->id);
    stand->is_party = true;
    Visitor *next;
    for (int place = 0; place < size && (next = queue_next(stand)); place++) {
        stand->party[place] = next->id;
        queue_move(stand, next, WIRE_STAGE_CALLED, next->remark);
        if (stand_has_answered(stand, next))
            party_answer(stand, next);
    }
    return true;
}

void party_pass_over_absent(Stand *stand) {
    for (int place = 0; place < STAND_PARTY_SIZE; place++) {
        Visitor *called = member(stand, place, WIRE_STAGE_CALLED);
        if (!called)
            continue;
        stand->party[place] = 0;
        turns_pass_over(stand, called);
    }
}

static void watch_call(Stand *stand, double elapsed_s) {
    Visitor *first = NULL;
    bool all = true;
    for (int place = STAND_PARTY_SIZE - 1; place >= 0; place--) {
        Visitor *called = member(stand, place, WIRE_STAGE_CALLED);
        first = called && stand_has_answered(stand, called) ? called : first;
        all &= !called || stand_has_answered(stand, called);
    }
    stand->timers.answered_s = first ? stand->timers.answered_s + elapsed_s : 0;
    if (!first && stand->timers.phase_s >= PATIENCE.call_s)
        stand_skip(stand);
    if (!first || (!all && stand->timers.answered_s < PATIENCE.gather_s))
        return;
    turns_begin_round(stand, first);
    for (int place = 0; place < STAND_PARTY_SIZE; place++) {
        Visitor *called = member(stand, place, WIRE_STAGE_CALLED);
        if (called && stand_has_answered(stand, called))
            turns_admit(stand, called);
    }
}

void party_watch(Stand *stand, double elapsed_s) {
    if (stand->phase == STAND_CALL)
        watch_call(stand, elapsed_s);
    else if (stand->timers.phase_s >= PATIENCE.late_s)
        party_pass_over_absent(stand);
}

bool party_let_go(Stand *stand, const Visitor *visitor) {
    WireStage stage = stand->phase == STAND_CALL ? WIRE_STAGE_CALLED : WIRE_STAGE_PLAYING;
    const Visitor *other = NULL;
    for (int place = 0; stand->is_party && place < STAND_PARTY_SIZE; place++) {
        if (!other && stand->party[place] != visitor->id)
            other = member(stand, place, stage);
    }
    if (!other)
        return false;
    for (int place = 0; place < STAND_PARTY_SIZE; place++)
        stand->party[place] = stand->party[place] == visitor->id ? 0 : stand->party[place];
    stand->current = stand->current == visitor->id ? other->id : stand->current;
    return true;
}
