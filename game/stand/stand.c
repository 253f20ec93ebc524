// The phases, and the timeouts that end them.
#include "stand/stand.h"

#include "stand/patience.h"
#include "stand/queue.h"
#include "stand/turns.h"

#include <math.h>
#include <string.h>

void stand_destroy(Stand *stand) {
    LIST_FREE(stand->visitors);
    LIST_FREE(stand->queue);
    LIST_FREE(stand->past_turns);
}

void turns_enter(Stand *stand, StandPhase phase, VisitorId current) {
    stand->phase = phase;
    stand->current = current;
    stand->is_party &= phase != STAND_ATTRACT;
    if (!stand->is_party)
        memcpy(stand->party, (VisitorId[STAND_PARTY_SIZE]){current}, sizeof stand->party);
    stand->timers = (StandTimers){0};
    stand->hold = HOLD_NONE;
    stand->must_end = false;
    queue_renumber(stand);
}

void turns_admit(Stand *stand, Visitor *player) {
    player->result = (WireResult){0};
    player->ready_until_s = 0;
    queue_note_turn(stand, player);
    queue_move(stand, player, WIRE_STAGE_PLAYING, WIRE_REMARK_NONE);
}

void turns_begin_round(Stand *stand, Visitor *player) {
    turns_enter(stand, STAND_ROUND, player->id);
    stand->round_left_s = stand->round_s;
    LIST_EACH (visitor, stand->visitors)
        visitor->resting = false;
    turns_admit(stand, player);
}

void turns_cut_short(Stand *stand, Ending ending) {
    if (!stand->must_end)
        stand->ending = ending;
    stand->must_end = true;
}

Visitor *stand_player(const Stand *stand, int place) {
    Visitor *visitor = stand_visitor(stand, stand->party[place]);
    return visitor && (stand->phase == STAND_RESULT || visitor->stage == WIRE_STAGE_PLAYING)
               ? visitor
               : NULL;
}

void stand_give_result(Stand *stand, Visitor *visitor, WireResult result) {
    visitor->result = result;
    visitor->finished_s = stand->now_s;
    visitor->setting_up = false;
    queue_note_score(stand, visitor);
    queue_move(stand, visitor, WIRE_STAGE_FINISHED, WIRE_REMARK_NONE);
}

void stand_finish_round(Stand *stand, const WireResult *results) {
    party_pass_over_absent(stand);
    for (int place = 0; place < STAND_PARTY_SIZE; place++) {
        Visitor *player = stand_player(stand, place);
        if (player)
            stand_give_result(stand, player, results[place]);
    }
    stand->busy_s += stand->result_s;
    queue_note_pace(stand);
    turns_enter(stand, STAND_RESULT, stand->current);
}

static bool others_wait(const Stand *stand) {
    const Visitor *next = queue_next(stand);
    return next && !next->resting;
}

static double set_up_hold_left_s(const Stand *stand, const Visitor *visitor) {
    if (!visitor->setting_up)
        return 0;
    double left_s = visitor->set_up_s + PATIENCE.set_up_hold_s - stand->now_s;
    // A silent phone may be at the browser's warning, or gone: others wait only as for any call.
    return visitor->unheard_s < PATIENCE.away_s
               ? left_s
               : fmin(left_s, PATIENCE.call_s - fmin(stand->timers.pressed_s, visitor->unheard_s));
}

// While others wait.
static double call_left_s(const Stand *stand, const Visitor *called) {
    const StandTimers *timers = &stand->timers;
    return fmax(fmax(PATIENCE.call_s - timers->phase_s, PATIENCE.last_call_s - timers->pressed_s),
                set_up_hold_left_s(stand, called));
}

void turns_pass_over(Stand *stand, Visitor *called) {
    called->resting = true;
    if (called->setting_up && called->excuses++ < PATIENCE.excuses) {
        queue_move(stand, called, WIRE_STAGE_WAITING, called->remark);
    } else if (called->misses++ == 0) {
        queue_move(stand, called, WIRE_STAGE_WAITING, WIRE_REMARK_PASSED_OVER);
    } else {
        if (!stand->is_party)
            queue_note_pace(stand);
        called->setting_up = false;
        bool is_away = called->unheard_s >= PATIENCE.away_s && !queue_is_shared(called);
        called->lapsed_s = is_away ? stand->now_s : 0;
        if (queue_is_shared(called))
            visitors_start_afresh(stand, called);
        else
            queue_move(stand, called, WIRE_STAGE_VISITING, WIRE_REMARK_MISSED);
    }
}

static void watch_call(Stand *stand) {
    Visitor *called = stand_visitor(stand, stand->current);
    if (others_wait(stand) ? call_left_s(stand, called) <= 0
                           : !called->setting_up && stand->timers.phase_s >= PATIENCE.lone_call_s)
        stand_skip(stand);
}

static void watch_round(Stand *stand, double elapsed_s, RoundNews news) {
    const Visitor *player = stand_visitor(stand, stand->current);
    StandTimers *timers = &stand->timers;
    bool pressed = others_wait(stand);
    stand->round_left_s = news.left_s;
    // A party waits for a set-up only where nobody else is playing.
    stand->hold = player && player->setting_up && (!stand->is_party || news.dropped)
                      ? HOLD_SETTING_UP
                  : news.dropped ? HOLD_DROPPED
                  : news.paused  ? HOLD_PAUSED
                                 : HOLD_NONE;
    timers->dropped_s = stand->hold == HOLD_DROPPED ? timers->dropped_s + elapsed_s : 0;
    timers->idle_s += stand->hold == HOLD_NONE || stand->hold == HOLD_PAUSED ? elapsed_s : 0;
    timers->held_s += stand->hold != HOLD_NONE ? elapsed_s : 0;
    timers->held_pressed_s += stand->hold != HOLD_NONE && pressed ? elapsed_s : 0;
    if (timers->dropped_s >= PATIENCE.dropped_s)
        turns_cut_short(stand, ENDING_DROPPED);
    else if (timers->idle_s >= PATIENCE.idle_s || timers->held_pressed_s >= PATIENCE.holds_s ||
             timers->held_s >= PATIENCE.lone_holds_s)
        turns_cut_short(stand, ENDING_IDLE);
}

static void watch_result(Stand *stand) {
    const Visitor *next = queue_next(stand);
    bool plays_again = next && !stand->is_party && next->id == stand->current &&
                       next->ready_until_s > stand->now_s;
    if (plays_again ||
        stand->timers.phase_s >= stand->result_s + (next ? 0 : PATIENCE.lone_result_s))
        turns_enter(stand, STAND_ATTRACT, 0);
}

static void call_next(Stand *stand) {
    Visitor *next = queue_next(stand);
    if (!next || party_call(stand))
        return;
    turns_enter(stand, STAND_CALL, next->id);
    queue_move(stand, next, WIRE_STAGE_CALLED, next->remark);
    if (next->ready_until_s > stand->now_s)
        turns_begin_round(stand, next);
}

static void watch_visitor(Stand *stand, Visitor *visitor) {
    if (visitor->setting_up && stand->now_s - visitor->set_up_s >= PATIENCE.set_up_s) {
        visitor->setting_up = false;
        stand->revision++;
    }
    if (queue_is_shared(visitor) && visitor->stage == WIRE_STAGE_FINISHED && !visitor->setting_up &&
        stand->now_s - visitor->finished_s >= PATIENCE.house_reset_s)
        visitors_start_afresh(stand, visitor);
}

void stand_advance(Stand *stand, double elapsed_s, RoundNews news) {
    bool pressed = others_wait(stand);
    stand->now_s += elapsed_s;
    stand->timers.phase_s += elapsed_s;
    stand->timers.pressed_s += pressed ? elapsed_s : 0;
    stand->busy_s +=
        stand->phase == STAND_ROUND || (stand->phase == STAND_CALL && pressed) ? elapsed_s : 0;
    LIST_EACH (visitor, stand->visitors)
        watch_visitor(stand, visitor);
    if (stand->is_party)
        party_watch(stand, elapsed_s);
    if (stand->phase == STAND_CALL && !stand->is_party)
        watch_call(stand);
    else if (stand->phase == STAND_ROUND)
        watch_round(stand, elapsed_s, news);
    else if (stand->phase == STAND_RESULT)
        watch_result(stand);
    if (stand->phase == STAND_ATTRACT)
        call_next(stand);
}

double stand_seconds_left(const Stand *stand) {
    double idle_left_s = PATIENCE.idle_s - stand->timers.idle_s;
    if (stand->phase == STAND_CALL && stand->is_party)
        return fmax(stand->timers.answered_s > 0 ? PATIENCE.gather_s - stand->timers.answered_s
                                                 : PATIENCE.call_s - stand->timers.phase_s,
                    0);
    if (stand->phase == STAND_CALL) {
        const Visitor *called = stand_visitor(stand, stand->current);
        bool held = set_up_hold_left_s(stand, called) > PATIENCE.call_s;
        return others_wait(stand) && !held ? fmax(call_left_s(stand, called), 0) : 0;
    }
    if (stand->phase != STAND_ROUND || stand->hold == HOLD_SETTING_UP)
        return 0;
    if (stand->hold == HOLD_DROPPED)
        return fmax(PATIENCE.dropped_s - stand->timers.dropped_s, 0);
    return idle_left_s <= PATIENCE.idle_warning_s ? fmax(idle_left_s, 0) : 0;
}

void stand_skip(Stand *stand) {
    if (stand->phase == STAND_ROUND) {
        turns_cut_short(stand, ENDING_SKIPPED);
    } else if (stand->phase != STAND_ATTRACT) {
        party_pass_over_absent(stand);
        turns_enter(stand, STAND_ATTRACT, 0);
    }
}
