// Who is at a stand, and what they and the operator ask for.
#include "stand/patience.h"
#include "stand/queue.h"
#include "stand/turns.h"

#include <math.h>
#include <string.h>

static int position_of(const Stand *stand, VisitorId id) {
    int low = 0, high = stand->visitors.count;
    while (low < high) {
        int middle = (low + high) / 2;
        if (stand->visitors.items[middle].id < id)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

Visitor *stand_visitor(const Stand *stand, VisitorId id) {
    int at = position_of(stand, id);
    return at < stand->visitors.count && stand->visitors.items[at].id == id
               ? &stand->visitors.items[at]
               : NULL;
}

bool stand_name_is_taken(const Stand *stand, const Name *name, VisitorId asker) {
    LIST_EACH (visitor, stand->visitors) {
        if (visitor->id != asker && names_are_alike(&visitor->name, name))
            return true;
    }
    return false;
}

// People are called by name, so no two get the same.
Name stand_invent_name(Stand *stand, const Visitor *visitor) {
    Name name = names_invent(&stand->random, visitor->in_japanese);
    for (int tries = 0; tries < 100 && stand_name_is_taken(stand, &name, 0); tries++)
        name = names_invent(&stand->random, visitor->in_japanese);
    return name;
}

void visitors_start_afresh(Stand *stand, Visitor *visitor) {
    visitor->name = stand_invent_name(stand, visitor);
    visitor->named_by_operator = false;
    visitor->result = (WireResult){0};
    queue_move(stand, visitor, WIRE_STAGE_VISITING, WIRE_REMARK_NONE);
}

Visitor *stand_arrive(Stand *stand, VisitorId id, uint32_t address, bool in_japanese) {
    Visitor *visitor = stand_visitor(stand, id);
    if (visitor) {
        visitor->address = address;
        return visitor;
    }
    int at = position_of(stand, id);
    LIST_RESERVE(stand->visitors, stand->visitors.count + 1);
    visitor = &stand->visitors.items[at];
    memmove(visitor + 1, visitor, (size_t)(stand->visitors.count++ - at) * sizeof *visitor);
    *visitor = (Visitor){.id = id, .address = address, .in_japanese = in_japanese};
    visitors_start_afresh(stand, visitor);
    return visitor;
}

static void leave(Stand *stand, Visitor *visitor, WireRemark remark, Ending ending) {
    visitor->setting_up = false;
    visitor->lapsed_s = 0;
    bool has_turn = visitor->stage == WIRE_STAGE_CALLED || visitor->stage == WIRE_STAGE_PLAYING;
    bool ends_turn = has_turn && !party_let_go(stand, visitor);
    if (ends_turn && visitor->stage == WIRE_STAGE_PLAYING) {
        turns_cut_short(stand, ending);
        return;
    }
    if (ends_turn && stand->phase == STAND_CALL)
        turns_enter(stand, STAND_ATTRACT, 0);
    if (queue_is_shared(visitor))
        visitors_start_afresh(stand, visitor);
    else
        queue_move(stand, visitor, WIRE_STAGE_VISITING, remark);
}

void stand_depart(Stand *stand, VisitorId id) {
    Visitor *visitor = stand_visitor(stand, id);
    if (!visitor)
        return;
    leave(stand, visitor, WIRE_REMARK_NONE, ENDING_LEFT);
    const Visitor *end = stand->visitors.items + --stand->visitors.count;
    memmove(visitor, visitor + 1, (size_t)(end - visitor) * sizeof *visitor);
    stand->revision++;
}

static bool has_lapsed(const Stand *stand, const Visitor *visitor) {
    return visitor->lapsed_s > 0 && stand->now_s - visitor->lapsed_s < PATIENCE.lapsed_s;
}

void stand_note_silence(Stand *stand, Visitor *visitor, double unheard_s) {
    visitor->unheard_s = unheard_s;
    if (visitor->lapsed_s == 0 || unheard_s >= PATIENCE.away_s)
        return;
    if (has_lapsed(stand, visitor))
        queue_rejoin(stand, visitor);
    visitor->lapsed_s = 0;
}

static bool take_place(Stand *stand, Visitor *visitor) {
    if (queue_holds(visitor) || visitor->stage == WIRE_STAGE_PLAYING)
        return true;
    if (queue_is_shared(visitor) && visitor->stage == WIRE_STAGE_FINISHED)
        visitors_start_afresh(stand, visitor);
    return queue_join(stand, visitor);
}

void stand_stir(Stand *stand, Visitor *visitor) {
    if (visitor->stage == WIRE_STAGE_CALLED && !visitor->setting_up)
        (stand->is_party ? party_answer : turns_begin_round)(stand, visitor);
    else if (visitor->stage == WIRE_STAGE_PLAYING)
        stand->timers.idle_s = 0;
    else if (!visitor->setting_up && visitor->resting) {
        visitor->resting = false;
        queue_renumber(stand);
    }
}

static void be_ready(Stand *stand, Visitor *visitor) {
    visitor->setting_up = false;
    if (!take_place(stand, visitor))
        return;
    double result_left_s =
        stand->phase == STAND_RESULT ? fmax(stand->result_s - stand->timers.phase_s, 0) : 0;
    visitor->ready_until_s = stand->now_s + result_left_s + PATIENCE.ready_s;
    stand_stir(stand, visitor);
}

void stand_wish(Stand *stand, Visitor *visitor, WireWishKind wish) {
    stand->revision++;
    // The house phone's page also wishes to join as it loads, but only its Start button counts.
    if (wish == WIRE_WISH_JOIN && !visitor->house) {
        take_place(stand, visitor);
    } else if (wish == WIRE_WISH_LEAVE) {
        leave(stand, visitor, WIRE_REMARK_NONE, ENDING_LEFT);
    } else if (wish == WIRE_WISH_READY) {
        be_ready(stand, visitor);
    } else if (wish == WIRE_WISH_SET_UP && !visitor->setting_up) {
        visitor->setting_up = true;
        visitor->set_up_s = stand->now_s;
        visitor->ready_until_s = 0;
    }
}

bool stand_keeps(const Stand *stand, const Visitor *visitor) {
    if (has_lapsed(stand, visitor) && stand->visitors.count <= PATIENCE.most_lapsed_seats)
        return true;
    if (visitor->stage != WIRE_STAGE_FINISHED || visitor->house)
        return visitor->stage != WIRE_STAGE_VISITING || visitor->house;
    int oldest_kept = stand->past_turns.count - PATIENCE.results_kept;
    return stand->now_s - visitor->finished_s < PATIENCE.result_kept_s &&
           (oldest_kept <= 0 ||
            visitor->finished_s >= stand->past_turns.items[oldest_kept].began_s);
}

bool stand_remove(Stand *stand, VisitorId id) {
    Visitor *visitor = stand_visitor(stand, id);
    if (visitor)
        leave(stand, visitor, WIRE_REMARK_REMOVED, ENDING_SKIPPED);
    return visitor != NULL;
}

bool stand_set_house(Stand *stand, VisitorId id, bool house) {
    Visitor *visitor = id == STAND_DESK ? NULL : stand_visitor(stand, id);
    if (!visitor)
        return false;
    // It took a place as it joined, which nobody is waiting on.
    if (house && !visitor->house && queue_holds(visitor))
        leave(stand, visitor, WIRE_REMARK_NONE, ENDING_LEFT);
    visitor->house = house;
    stand->revision++;
    return true;
}
