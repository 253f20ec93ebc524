// The phases, and the timeouts that end them.
#include "rules/queue/queue.h"

#include "rules/queue/internal.h"
#include "rules/queue/order.h"
#include "rules/queue/timeouts.h"

#include <assert.h>
#include <math.h>
#include <string.h>

void queue_destroy(Queue *queue) {
    LIST_FREE(queue->visitors);
    LIST_FREE(queue->order);
    LIST_FREE(queue->past_turns);
}

void turns_enter(Queue *queue, QueuePhase phase, VisitorId current) {
    queue->phase = phase;
    queue->current = current;
    queue->is_party &= phase != QUEUE_ATTRACT;
    if (!queue->is_party)
        memcpy(queue->party, (VisitorId[QUEUE_PARTY_SIZE]){current}, sizeof queue->party);
    queue->timers = (QueueTimers){0};
    queue->hold = HOLD_NONE;
    queue->must_end = false;
    order_renumber(queue);
}

void turns_admit(Queue *queue, Visitor *player) {
    assert(queue->phase == QUEUE_ROUND);
    player->result = (WireResult){0};
    player->ready_until_s = 0;
    order_note_turn(queue, player);
    order_move(queue, player, WIRE_STAGE_PLAYING, WIRE_REMARK_NONE);
}

void turns_begin_round(Queue *queue, Visitor *player) {
    turns_enter(queue, QUEUE_ROUND, player->id);
    queue->round_left_s = queue->round_s;
    LIST_EACH (visitor, queue->visitors)
        visitor->resting = false;
    turns_admit(queue, player);
}

void turns_cut_short(Queue *queue, Ending ending) {
    if (!queue->must_end)
        queue->ending = ending;
    queue->must_end = true;
}

Visitor *queue_player(const Queue *queue, int place) {
    assert(place >= 0 && place < QUEUE_PARTY_SIZE);
    Visitor *visitor = queue_visitor(queue, queue->party[place]);
    return visitor && (queue->phase == QUEUE_RESULT || visitor->stage == WIRE_STAGE_PLAYING)
               ? visitor
               : NULL;
}

void queue_give_result(Queue *queue, Visitor *visitor, WireResult result) {
    visitor->result = result;
    visitor->finished_s = queue->now_s;
    visitor->setting_up = false;
    order_note_score(queue, visitor);
    order_move(queue, visitor, WIRE_STAGE_FINISHED, WIRE_REMARK_NONE);
}

void queue_finish_round(Queue *queue, const WireResult *results) {
    assert(queue->phase == QUEUE_ROUND);
    party_pass_over_absent(queue);
    for (int place = 0; place < QUEUE_PARTY_SIZE; place++) {
        Visitor *player = queue_player(queue, place);
        if (player)
            queue_give_result(queue, player, results[place]);
    }
    queue->busy_s += queue->result_s;
    order_note_pace(queue);
    turns_enter(queue, QUEUE_RESULT, queue->current);
}

static bool others_wait(const Queue *queue) {
    const Visitor *next = order_next(queue);
    return next && !next->resting;
}

static double set_up_hold_left_s(const Queue *queue, const Visitor *visitor) {
    if (!visitor->setting_up)
        return 0;
    double left_s = visitor->set_up_s + TIMEOUTS.set_up_hold_s - queue->now_s;
    // A silent phone may be at the browser's warning, or gone: others wait only as for any call.
    return visitor->unheard_s < TIMEOUTS.away_s
               ? left_s
               : fmin(left_s, TIMEOUTS.call_s - fmin(queue->timers.pressed_s, visitor->unheard_s));
}

// While others wait.
static double call_left_s(const Queue *queue, const Visitor *called) {
    const QueueTimers *timers = &queue->timers;
    return fmax(fmax(TIMEOUTS.call_s - timers->phase_s, TIMEOUTS.last_call_s - timers->pressed_s),
                set_up_hold_left_s(queue, called));
}

void turns_pass_over(Queue *queue, Visitor *called) {
    called->resting = true;
    if (called->setting_up && called->excuses++ < TIMEOUTS.excuses) {
        order_move(queue, called, WIRE_STAGE_WAITING, called->remark);
    } else if (called->misses++ == 0) {
        order_move(queue, called, WIRE_STAGE_WAITING, WIRE_REMARK_PASSED_OVER);
    } else {
        if (!queue->is_party)
            order_note_pace(queue);
        called->setting_up = false;
        bool is_away = called->unheard_s >= TIMEOUTS.away_s && !order_is_shared(called);
        called->lapsed_s = is_away ? queue->now_s : 0;
        if (order_is_shared(called))
            visitors_start_afresh(queue, called);
        else
            order_move(queue, called, WIRE_STAGE_VISITING, WIRE_REMARK_MISSED);
    }
}

static void watch_call(Queue *queue) {
    Visitor *called = queue_visitor(queue, queue->current);
    if (others_wait(queue) ? call_left_s(queue, called) <= 0
                           : !called->setting_up && queue->timers.phase_s >= TIMEOUTS.lone_call_s)
        queue_skip(queue);
}

static void watch_round(Queue *queue, double elapsed_s, RoundNews news) {
    const Visitor *player = queue_visitor(queue, queue->current);
    QueueTimers *timers = &queue->timers;
    bool pressed = others_wait(queue);
    queue->round_left_s = news.left_s;
    // A party waits for a set-up only where nobody else is playing.
    queue->hold = player && player->setting_up && (!queue->is_party || news.dropped)
                      ? HOLD_SETTING_UP
                  : news.dropped ? HOLD_DROPPED
                  : news.paused  ? HOLD_PAUSED
                                 : HOLD_NONE;
    timers->dropped_s = queue->hold == HOLD_DROPPED ? timers->dropped_s + elapsed_s : 0;
    timers->idle_s += queue->hold == HOLD_NONE || queue->hold == HOLD_PAUSED ? elapsed_s : 0;
    timers->held_s += queue->hold != HOLD_NONE ? elapsed_s : 0;
    timers->held_pressed_s += queue->hold != HOLD_NONE && pressed ? elapsed_s : 0;
    if (timers->dropped_s >= TIMEOUTS.dropped_s)
        turns_cut_short(queue, ENDING_DROPPED);
    else if (timers->idle_s >= TIMEOUTS.idle_s || timers->held_pressed_s >= TIMEOUTS.holds_s ||
             timers->held_s >= TIMEOUTS.lone_holds_s)
        turns_cut_short(queue, ENDING_IDLE);
}

static void watch_result(Queue *queue) {
    const Visitor *next = order_next(queue);
    bool plays_again = next && !queue->is_party && next->id == queue->current &&
                       next->ready_until_s > queue->now_s;
    if (plays_again ||
        queue->timers.phase_s >= queue->result_s + (next ? 0 : TIMEOUTS.lone_result_s))
        turns_enter(queue, QUEUE_ATTRACT, 0);
}

static void call_next(Queue *queue) {
    Visitor *next = order_next(queue);
    if (!next || party_call(queue))
        return;
    turns_enter(queue, QUEUE_CALL, next->id);
    order_move(queue, next, WIRE_STAGE_CALLED, next->remark);
    if (next->ready_until_s > queue->now_s)
        turns_begin_round(queue, next);
}

static void watch_visitor(Queue *queue, Visitor *visitor) {
    if (visitor->setting_up && queue->now_s - visitor->set_up_s >= TIMEOUTS.set_up_s) {
        visitor->setting_up = false;
        queue->revision++;
    }
    if (order_is_shared(visitor) && visitor->stage == WIRE_STAGE_FINISHED && !visitor->setting_up &&
        queue->now_s - visitor->finished_s >= TIMEOUTS.house_reset_s)
        visitors_start_afresh(queue, visitor);
}

void queue_advance(Queue *queue, double elapsed_s, RoundNews news) {
    bool pressed = others_wait(queue);
    queue->now_s += elapsed_s;
    queue->timers.phase_s += elapsed_s;
    queue->timers.pressed_s += pressed ? elapsed_s : 0;
    queue->busy_s +=
        queue->phase == QUEUE_ROUND || (queue->phase == QUEUE_CALL && pressed) ? elapsed_s : 0;
    LIST_EACH (visitor, queue->visitors)
        watch_visitor(queue, visitor);
    if (queue->is_party)
        party_watch(queue, elapsed_s);
    if (queue->phase == QUEUE_CALL && !queue->is_party)
        watch_call(queue);
    else if (queue->phase == QUEUE_ROUND)
        watch_round(queue, elapsed_s, news);
    else if (queue->phase == QUEUE_RESULT)
        watch_result(queue);
    if (queue->phase == QUEUE_ATTRACT)
        call_next(queue);
}

double queue_seconds_left(const Queue *queue) {
    double idle_left_s = TIMEOUTS.idle_s - queue->timers.idle_s;
    if (queue->phase == QUEUE_CALL && queue->is_party)
        return fmax(queue->timers.answered_s > 0 ? TIMEOUTS.gather_s - queue->timers.answered_s
                                                 : TIMEOUTS.call_s - queue->timers.phase_s,
                    0);
    if (queue->phase == QUEUE_CALL) {
        const Visitor *called = queue_visitor(queue, queue->current);
        bool held = set_up_hold_left_s(queue, called) > TIMEOUTS.call_s;
        return others_wait(queue) && !held ? fmax(call_left_s(queue, called), 0) : 0;
    }
    if (queue->phase != QUEUE_ROUND || queue->hold == HOLD_SETTING_UP)
        return 0;
    if (queue->hold == HOLD_DROPPED)
        return fmax(TIMEOUTS.dropped_s - queue->timers.dropped_s, 0);
    return idle_left_s <= TIMEOUTS.idle_warning_s ? fmax(idle_left_s, 0) : 0;
}

void queue_skip(Queue *queue) {
    if (queue->phase == QUEUE_ROUND) {
        turns_cut_short(queue, ENDING_SKIPPED);
    } else if (queue->phase != QUEUE_ATTRACT) {
        party_pass_over_absent(queue);
        turns_enter(queue, QUEUE_ATTRACT, 0);
    }
}
