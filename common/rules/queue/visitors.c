// Who is at a stand, and what they and the operator ask for.
#include "rules/queue/internal.h"
#include "rules/queue/order.h"
#include "rules/queue/timeouts.h"

#include <math.h>
#include <string.h>

static int position_of(const Queue *queue, VisitorId id) {
    int low = 0, high = queue->visitors.count;
    while (low < high) {
        int middle = (low + high) / 2;
        if (queue->visitors.items[middle].id < id)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

Visitor *queue_visitor(const Queue *queue, VisitorId id) {
    int at = position_of(queue, id);
    return at < queue->visitors.count && queue->visitors.items[at].id == id
               ? &queue->visitors.items[at]
               : NULL;
}

bool queue_name_is_taken(const Queue *queue, const Name *name, VisitorId asker) {
    LIST_EACH (visitor, queue->visitors) {
        if (visitor->id != asker && names_are_alike(&visitor->name, name))
            return true;
    }
    return false;
}

// People are called by name, so no two get the same.
Name queue_invent_name(Queue *queue, const Visitor *visitor) {
    Name name = names_invent(&queue->random, visitor->language);
    for (int tries = 0; tries < 100 && queue_name_is_taken(queue, &name, 0); tries++)
        name = names_invent(&queue->random, visitor->language);
    return name;
}

void visitors_start_afresh(Queue *queue, Visitor *visitor) {
    visitor->name = queue_invent_name(queue, visitor);
    visitor->named_by_operator = false;
    visitor->result = (WireResult){0};
    order_move(queue, visitor, WIRE_STAGE_VISITING, WIRE_REMARK_NONE);
}

Visitor *queue_arrive(Queue *queue, VisitorId id, uint32_t address, Language language) {
    Visitor *visitor = queue_visitor(queue, id);
    if (visitor) {
        visitor->address = address;
        return visitor;
    }
    int at = position_of(queue, id);
    LIST_RESERVE(queue->visitors, queue->visitors.count + 1);
    visitor = &queue->visitors.items[at];
    memmove(visitor + 1, visitor, (size_t)(queue->visitors.count++ - at) * sizeof *visitor);
    *visitor = (Visitor){.id = id, .address = address, .language = language};
    visitors_start_afresh(queue, visitor);
    return visitor;
}

static void leave(Queue *queue, Visitor *visitor, WireRemark remark, Ending ending) {
    visitor->setting_up = false;
    visitor->lapsed_s = 0;
    bool has_turn = visitor->stage == WIRE_STAGE_CALLED || visitor->stage == WIRE_STAGE_PLAYING;
    bool ends_turn = has_turn && !party_let_go(queue, visitor);
    if (ends_turn && visitor->stage == WIRE_STAGE_PLAYING) {
        turns_cut_short(queue, ending);
        return;
    }
    if (ends_turn && queue->phase == QUEUE_CALL)
        turns_enter(queue, QUEUE_ATTRACT, 0);
    if (order_is_shared(visitor))
        visitors_start_afresh(queue, visitor);
    else
        order_move(queue, visitor, WIRE_STAGE_VISITING, remark);
}

void queue_depart(Queue *queue, VisitorId id) {
    Visitor *visitor = queue_visitor(queue, id);
    if (!visitor)
        return;
    leave(queue, visitor, WIRE_REMARK_NONE, ENDING_LEFT);
    const Visitor *end = queue->visitors.items + --queue->visitors.count;
    memmove(visitor, visitor + 1, (size_t)(end - visitor) * sizeof *visitor);
    queue->revision++;
}

static bool has_lapsed(const Queue *queue, const Visitor *visitor) {
    return visitor->lapsed_s > 0 && queue->now_s - visitor->lapsed_s < TIMEOUTS.lapsed_s;
}

void queue_note_silence(Queue *queue, Visitor *visitor, double unheard_s) {
    visitor->unheard_s = unheard_s;
    if (visitor->lapsed_s == 0 || unheard_s >= TIMEOUTS.away_s)
        return;
    if (has_lapsed(queue, visitor))
        order_rejoin(queue, visitor);
    visitor->lapsed_s = 0;
}

static bool take_place(Queue *queue, Visitor *visitor) {
    if (order_holds(visitor) || visitor->stage == WIRE_STAGE_PLAYING)
        return true;
    if (order_is_shared(visitor) && visitor->stage == WIRE_STAGE_FINISHED)
        visitors_start_afresh(queue, visitor);
    return order_join(queue, visitor);
}

void queue_stir(Queue *queue, Visitor *visitor) {
    if (visitor->stage == WIRE_STAGE_CALLED && !visitor->setting_up)
        (queue->is_party ? party_answer : turns_begin_round)(queue, visitor);
    else if (visitor->stage == WIRE_STAGE_PLAYING)
        queue->timers.idle_s = 0;
    else if (!visitor->setting_up && visitor->resting) {
        visitor->resting = false;
        order_renumber(queue);
    }
}

static void be_ready(Queue *queue, Visitor *visitor) {
    visitor->setting_up = false;
    if (!take_place(queue, visitor))
        return;
    double result_left_s =
        queue->phase == QUEUE_RESULT ? fmax(queue->result_s - queue->timers.phase_s, 0) : 0;
    visitor->ready_until_s = queue->now_s + result_left_s + TIMEOUTS.ready_s;
    queue_stir(queue, visitor);
}

void queue_wish(Queue *queue, Visitor *visitor, WireWishKind wish) {
    queue->revision++;
    // The house phone's page also wishes to join as it loads, but only its Start button counts.
    if (wish == WIRE_WISH_JOIN && !visitor->house) {
        take_place(queue, visitor);
    } else if (wish == WIRE_WISH_LEAVE) {
        leave(queue, visitor, WIRE_REMARK_NONE, ENDING_LEFT);
    } else if (wish == WIRE_WISH_READY) {
        be_ready(queue, visitor);
    } else if (wish == WIRE_WISH_SET_UP && !visitor->setting_up) {
        visitor->setting_up = true;
        visitor->set_up_s = queue->now_s;
        visitor->ready_until_s = 0;
    }
}

bool queue_keeps(const Queue *queue, const Visitor *visitor) {
    if (has_lapsed(queue, visitor) && queue->visitors.count <= TIMEOUTS.most_lapsed_seats)
        return true;
    if (visitor->stage != WIRE_STAGE_FINISHED || visitor->house)
        return visitor->stage != WIRE_STAGE_VISITING || visitor->house;
    int oldest_kept = queue->past_turns.count - TIMEOUTS.results_kept;
    return queue->now_s - visitor->finished_s < TIMEOUTS.result_kept_s &&
           (oldest_kept <= 0 ||
            visitor->finished_s >= queue->past_turns.items[oldest_kept].began_s);
}

bool queue_remove(Queue *queue, VisitorId id) {
    Visitor *visitor = queue_visitor(queue, id);
    if (visitor)
        leave(queue, visitor, WIRE_REMARK_REMOVED, ENDING_SKIPPED);
    return visitor != NULL;
}

bool queue_set_house(Queue *queue, VisitorId id, bool house) {
    Visitor *visitor = id == QUEUE_KEYBOARD ? NULL : queue_visitor(queue, id);
    if (!visitor)
        return false;
    // It took a place as it joined, which nobody is waiting on.
    if (house && !visitor->house && order_holds(visitor))
        leave(queue, visitor, WIRE_REMARK_NONE, ENDING_LEFT);
    visitor->house = house;
    queue->revision++;
    return true;
}
