#include "stand/queue.h"

#include "stand/patience.h"

#include <arpa/inet.h>
#include <math.h>
#include <string.h>

// Any number of clients can run on the stand's own machine.
static bool same_device(uint32_t a, uint32_t b) {
    return a == b && ntohl(a) >> 24 != 127;
}

static int count_turns(const Stand *stand, const Visitor *visitor) {
    int count = 0;
    LIST_EACH (turn, stand->past_turns) {
        double age_s = stand->now_s - turn->began_s;
        count += turn->id == visitor->id ? age_s < PATIENCE.phone_turns_s
                                         : same_device(turn->address, visitor->address) &&
                                               age_s < PATIENCE.address_turns_s;
    }
    return count;
}

static WireRemark why_no_place(const Stand *stand, const Visitor *visitor) {
    int held = 0;
    LIST_EACH (other, stand->visitors) {
        held += (queue_holds(other) || other->stage == WIRE_STAGE_PLAYING) &&
                !queue_is_shared(other) && same_device(other->address, visitor->address);
    }
    if (held >= STAND_PLACES_PER_ADDRESS && !queue_is_shared(visitor))
        return WIRE_REMARK_ADDRESS_FULL;
    return stand->queue.count >= STAND_MOST_PLACES ? WIRE_REMARK_QUEUE_FULL : WIRE_REMARK_NONE;
}

static bool has_played_more(const Visitor *a, const Visitor *b) {
    return a->turns > b->turns;
}

static bool stood_further_back(const Visitor *a, const Visitor *b) {
    return a->place > b->place;
}

// At the back, and then forward past all who should be behind.
static void insert(Stand *stand, const Visitor *visitor,
                   bool (*goes_behind)(const Visitor *, const Visitor *)) {
    LIST_PUSH(stand->queue, 0);
    VisitorId *at = &stand->queue.items[stand->queue.count - 1];
    for (; at > stand->queue.items && goes_behind(stand_visitor(stand, at[-1]), visitor); at--)
        at[0] = at[-1];
    *at = visitor->id;
}

bool queue_join(Stand *stand, Visitor *visitor) {
    WireRemark refusal = why_no_place(stand, visitor);
    if (refusal != WIRE_REMARK_NONE) {
        queue_move(stand, visitor, WIRE_STAGE_VISITING, refusal);
        return false;
    }
    visitor->turns = queue_is_shared(visitor) ? 0 : count_turns(stand, visitor);
    visitor->misses = visitor->excuses = 0;
    visitor->resting = false;
    visitor->ready_until_s = 0;
    insert(stand, visitor, has_played_more);
    queue_move(stand, visitor, WIRE_STAGE_WAITING,
               visitor->turns ? WIRE_REMARK_NEWCOMERS_FIRST : WIRE_REMARK_NONE);
    return true;
}

static bool always(const Visitor *a, const Visitor *b) {
    (void)a, (void)b;
    return true;
}

void queue_rejoin(Stand *stand, Visitor *visitor) {
    if (queue_holds(visitor) || why_no_place(stand, visitor) != WIRE_REMARK_NONE)
        return;
    visitor->misses = 1;
    visitor->resting = false;
    insert(stand, visitor, always);
    queue_move(stand, visitor, WIRE_STAGE_WAITING, WIRE_REMARK_PASSED_OVER);
}

int queue_call_size(const Stand *stand) {
    if (stand->recalled)
        return stand->recalled;
    return stand->party_from && stand_waiting_count(stand) >= stand->party_from ? STAND_PARTY_SIZE
                                                                                : 1;
}

void queue_renumber(Stand *stand) {
    int kept = 0, place = 0;
    LIST_EACH (id, stand->queue) {
        Visitor *queued = stand_visitor(stand, *id);
        queued->place = 0;
        if (queue_holds(queued))
            stand->queue.items[kept++] = *id;
    }
    stand->queue.count = kept;
    // Those who are resting let one call go by, unless that call is already on.
    int passing = stand->phase == STAND_CALL ? 0 : queue_call_size(stand);
    for (int i = 0; i < kept && place < passing; i++) {
        Visitor *queued = stand_visitor(stand, stand->queue.items[i]);
        if (queued->stage == WIRE_STAGE_WAITING && !queued->resting)
            queued->place = ++place;
    }
    LIST_EACH (id, stand->queue) {
        Visitor *queued = stand_visitor(stand, *id);
        if (queued->stage == WIRE_STAGE_WAITING && !queued->place)
            queued->place = ++place;
    }
    stand->revision++;
}

void queue_move(Stand *stand, Visitor *visitor, WireStage stage, WireRemark remark) {
    visitor->stage = stage;
    visitor->remark = remark;
    queue_renumber(stand);
}

void stand_resume(Stand *stand) {
    LIST_EACH (visitor, stand->visitors) {
        if (!queue_holds(visitor) && visitor->stage != WIRE_STAGE_PLAYING) {
            visitor->place = 0;
            continue;
        }
        stand->recalled +=
            visitor->stage != WIRE_STAGE_WAITING && stand->recalled < STAND_PARTY_SIZE;
        visitor->resting &= visitor->stage == WIRE_STAGE_WAITING;
        visitor->stage = WIRE_STAGE_WAITING;
        insert(stand, visitor, stood_further_back);
    }
    // The id of one who has gone may now be given to someone else.
    LIST_EACH (turn, stand->past_turns)
        turn->id = stand_visitor(stand, turn->id) ? turn->id : 0;
    queue_renumber(stand);
}

Visitor *queue_next(const Stand *stand) {
    Visitor *resting = NULL;
    LIST_EACH (id, stand->queue) {
        Visitor *visitor = stand_visitor(stand, *id);
        if (visitor->stage == WIRE_STAGE_WAITING && !visitor->resting)
            return visitor;
        if (visitor->stage == WIRE_STAGE_WAITING && !resting)
            resting = visitor;
    }
    return resting;
}

void queue_note_turn(Stand *stand, const Visitor *visitor) {
    if (queue_is_shared(visitor))
        return;
    if (stand->past_turns.count == STAND_TURNS_REMEMBERED)
        memmove(stand->past_turns.items, stand->past_turns.items + 1,
                (size_t)--stand->past_turns.count * sizeof(PastTurn));
    LIST_PUSH(stand->past_turns,
              (PastTurn){.id = visitor->id, .address = visitor->address, .began_s = stand->now_s});
}

void queue_note_score(Stand *stand, const Visitor *visitor) {
    for (int i = stand->past_turns.count - 1; i >= 0 && !queue_is_shared(visitor); i--) {
        if (stand->past_turns.items[i].id != visitor->id)
            continue;
        stand->past_turns.items[i].score = visitor->result.score;
        return;
    }
}

static double whole_turn_s(const Stand *stand) {
    return PATIENCE.changeover_s + stand->round_s + stand->result_s;
}

void queue_note_pace(Stand *stand) {
    double shortfall = 1 - fmin(stand->busy_s / whole_turn_s(stand), 2);
    stand->shortfall += PATIENCE.learning * (shortfall - stand->shortfall);
    stand->busy_s = 0;
}

int stand_place(const Stand *stand, VisitorId id) {
    const Visitor *visitor = stand_visitor(stand, id);
    return visitor ? visitor->place : 0;
}

int stand_waiting_count(const Stand *stand) {
    int count = stand->queue.count;
    for (int place = 0; place < STAND_PARTY_SIZE; place++) {
        const Visitor *visitor =
            stand->party[place] ? stand_visitor(stand, stand->party[place]) : NULL;
        count -= visitor && visitor->stage == WIRE_STAGE_CALLED;
    }
    return count;
}

// Parties go for as long as enough are left waiting, and then one at a time.
static int turns_before(const Stand *stand, int ahead, int waiting) {
    int parties = stand->party_from && waiting >= stand->party_from
                      ? (waiting - stand->party_from) / STAND_PARTY_SIZE + 1
                      : 0;
    return ahead < parties * STAND_PARTY_SIZE ? ahead / STAND_PARTY_SIZE
                                              : ahead - parties * (STAND_PARTY_SIZE - 1);
}

double stand_wait_s(const Stand *stand, VisitorId id) {
    int place = stand_place(stand, id), waiting = stand_waiting_count(stand);
    int ahead = turns_before(stand, place ? place - 1 : waiting, waiting + !place);
    double usual_turn_s = whole_turn_s(stand) * (1 - stand->shortfall);
    const double PRESENT_S[] = {[STAND_ATTRACT] = 0,
                                [STAND_CALL] = usual_turn_s,
                                [STAND_ROUND] = stand->round_left_s + stand->result_s,
                                [STAND_RESULT] = fmax(stand->result_s - stand->timers.phase_s, 0)};
    return PRESENT_S[stand->phase] + ahead * usual_turn_s;
}
