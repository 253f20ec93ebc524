#include "rules/queue/order.h"

#include "platform/interfaces.h"
#include "rules/queue/timeouts.h"

#include <math.h>
#include <string.h>

// Any number of clients can run on the stand's own machine.
static bool same_device(uint32_t a, uint32_t b) {
    return a == b && !ip_is_loopback(a);
}

static int count_turns(const Queue *queue, const Visitor *visitor) {
    int count = 0;
    LIST_EACH (turn, queue->past_turns) {
        double age_s = queue->now_s - turn->began_s;
        count += turn->id == visitor->id ? age_s < TIMEOUTS.phone_turns_s
                                         : same_device(turn->address, visitor->address) &&
                                               age_s < TIMEOUTS.address_turns_s;
    }
    return count;
}

static WireRemark why_no_place(const Queue *queue, const Visitor *visitor) {
    int held = 0;
    LIST_EACH (other, queue->visitors) {
        held += (order_holds(other) || other->stage == WIRE_STAGE_PLAYING) &&
                !order_is_shared(other) && same_device(other->address, visitor->address);
    }
    if (held >= QUEUE_PLACES_PER_ADDRESS && !order_is_shared(visitor))
        return WIRE_REMARK_ADDRESS_FULL;
    return queue->order.count >= QUEUE_MOST_PLACES ? WIRE_REMARK_QUEUE_FULL : WIRE_REMARK_NONE;
}

static bool has_played_more(const Visitor *a, const Visitor *b) {
    return a->turns > b->turns;
}

static bool stood_further_back(const Visitor *a, const Visitor *b) {
    return a->place > b->place;
}

// At the back, and then forward past all who should be behind.
static void insert(Queue *queue, const Visitor *visitor,
                   bool (*goes_behind)(const Visitor *, const Visitor *)) {
    LIST_PUSH(queue->order, 0);
    VisitorId *at = &queue->order.items[queue->order.count - 1];
    for (; at > queue->order.items && goes_behind(queue_visitor(queue, at[-1]), visitor); at--)
        at[0] = at[-1];
    *at = visitor->id;
}

bool order_join(Queue *queue, Visitor *visitor) {
    WireRemark refusal = why_no_place(queue, visitor);
    if (refusal != WIRE_REMARK_NONE) {
        order_move(queue, visitor, WIRE_STAGE_VISITING, refusal);
        return false;
    }
    visitor->turns = order_is_shared(visitor) ? 0 : count_turns(queue, visitor);
    visitor->misses = visitor->excuses = 0;
    visitor->resting = false;
    visitor->ready_until_s = 0;
    insert(queue, visitor, has_played_more);
    order_move(queue, visitor, WIRE_STAGE_WAITING,
               visitor->turns ? WIRE_REMARK_NEWCOMERS_FIRST : WIRE_REMARK_NONE);
    return true;
}

static bool always(const Visitor *a, const Visitor *b) {
    (void)a, (void)b;
    return true;
}

void order_rejoin(Queue *queue, Visitor *visitor) {
    if (order_holds(visitor) || why_no_place(queue, visitor) != WIRE_REMARK_NONE)
        return;
    visitor->misses = 1;
    visitor->resting = false;
    insert(queue, visitor, always);
    order_move(queue, visitor, WIRE_STAGE_WAITING, WIRE_REMARK_PASSED_OVER);
}

int order_call_size(const Queue *queue) {
    if (queue->recalled)
        return queue->recalled;
    return queue->party_from && queue_waiting_count(queue) >= queue->party_from ? QUEUE_PARTY_SIZE
                                                                                : 1;
}

void order_renumber(Queue *queue) {
    int kept = 0, place = 0;
    LIST_EACH (id, queue->order) {
        Visitor *queued = queue_visitor(queue, *id);
        queued->place = 0;
        if (order_holds(queued))
            queue->order.items[kept++] = *id;
    }
    queue->order.count = kept;
    // Those who are resting let one call go by, unless that call is already on.
    int passing = queue->phase == QUEUE_CALL ? 0 : order_call_size(queue);
    for (int i = 0; i < kept && place < passing; i++) {
        Visitor *queued = queue_visitor(queue, queue->order.items[i]);
        if (queued->stage == WIRE_STAGE_WAITING && !queued->resting)
            queued->place = ++place;
    }
    LIST_EACH (id, queue->order) {
        Visitor *queued = queue_visitor(queue, *id);
        if (queued->stage == WIRE_STAGE_WAITING && !queued->place)
            queued->place = ++place;
    }
    queue->revision++;
}

void order_move(Queue *queue, Visitor *visitor, WireStage stage, WireRemark remark) {
    visitor->stage = stage;
    visitor->remark = remark;
    order_renumber(queue);
}

void queue_resume(Queue *queue) {
    LIST_EACH (visitor, queue->visitors) {
        if (!order_holds(visitor) && visitor->stage != WIRE_STAGE_PLAYING) {
            visitor->place = 0;
            continue;
        }
        queue->recalled +=
            visitor->stage != WIRE_STAGE_WAITING && queue->recalled < QUEUE_PARTY_SIZE;
        visitor->resting &= visitor->stage == WIRE_STAGE_WAITING;
        visitor->stage = WIRE_STAGE_WAITING;
        insert(queue, visitor, stood_further_back);
    }
    // The id of one who has gone may now be given to someone else.
    LIST_EACH (turn, queue->past_turns)
        turn->id = queue_visitor(queue, turn->id) ? turn->id : 0;
    order_renumber(queue);
}

Visitor *order_next(const Queue *queue) {
    Visitor *resting = NULL;
    LIST_EACH (id, queue->order) {
        Visitor *visitor = queue_visitor(queue, *id);
        if (visitor->stage == WIRE_STAGE_WAITING && !visitor->resting)
            return visitor;
        if (visitor->stage == WIRE_STAGE_WAITING && !resting)
            resting = visitor;
    }
    return resting;
}

void order_note_turn(Queue *queue, const Visitor *visitor) {
    if (order_is_shared(visitor))
        return;
    if (queue->past_turns.count == QUEUE_TURNS_REMEMBERED)
        memmove(queue->past_turns.items, queue->past_turns.items + 1,
                (size_t)--queue->past_turns.count * sizeof(PastTurn));
    LIST_PUSH(queue->past_turns,
              (PastTurn){.id = visitor->id, .address = visitor->address, .began_s = queue->now_s});
}

void order_note_score(Queue *queue, const Visitor *visitor) {
    for (int i = queue->past_turns.count - 1; i >= 0 && !order_is_shared(visitor); i--) {
        if (queue->past_turns.items[i].id != visitor->id)
            continue;
        queue->past_turns.items[i].score = visitor->result.score;
        return;
    }
}

static double whole_turn_s(const Queue *queue) {
    return TIMEOUTS.changeover_s + queue->round_s + queue->result_s;
}

void order_note_pace(Queue *queue) {
    double shortfall = 1 - fmin(queue->busy_s / whole_turn_s(queue), 2);
    queue->shortfall += TIMEOUTS.learning * (shortfall - queue->shortfall);
    queue->busy_s = 0;
}

int queue_place(const Queue *queue, VisitorId id) {
    const Visitor *visitor = queue_visitor(queue, id);
    return visitor ? visitor->place : 0;
}

int queue_waiting_count(const Queue *queue) {
    int count = queue->order.count;
    for (int place = 0; place < QUEUE_PARTY_SIZE; place++) {
        const Visitor *visitor =
            queue->party[place] ? queue_visitor(queue, queue->party[place]) : NULL;
        count -= visitor && visitor->stage == WIRE_STAGE_CALLED;
    }
    return count;
}

// Parties go for as long as enough are left waiting, and then one at a time.
static int turns_before(const Queue *queue, int ahead, int waiting) {
    int parties = queue->party_from && waiting >= queue->party_from
                      ? (waiting - queue->party_from) / QUEUE_PARTY_SIZE + 1
                      : 0;
    return ahead < parties * QUEUE_PARTY_SIZE ? ahead / QUEUE_PARTY_SIZE
                                              : ahead - parties * (QUEUE_PARTY_SIZE - 1);
}

double queue_wait_s(const Queue *queue, VisitorId id) {
    int place = queue_place(queue, id), waiting = queue_waiting_count(queue);
    int ahead = turns_before(queue, place ? place - 1 : waiting, waiting + !place);
    double usual_turn_s = whole_turn_s(queue) * (1 - queue->shortfall);
    const double PRESENT_S[] = {[QUEUE_ATTRACT] = 0,
                                [QUEUE_CALL] = usual_turn_s,
                                [QUEUE_ROUND] = queue->round_left_s + queue->result_s,
                                [QUEUE_RESULT] = fmax(queue->result_s - queue->timers.phase_s, 0)};
    return PRESENT_S[queue->phase] + ahead * usual_turn_s;
}
