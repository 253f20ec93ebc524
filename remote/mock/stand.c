#include "stand.h"

#include "samples.h"

#include "rules/queue/order.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    double made_up_turn_s, result_s, dropped_after_s, drawing_step_s;
    int least_stroke;
} TUNING = {.made_up_turn_s = 4,
            .result_s = 2,
            .dropped_after_s = 1,
            .drawing_step_s = 1.5,
            .least_stroke = 30};

static const VisitorId FIRST_MADE_UP = 1u << 31; // above every phone's id

static MockPhone *find_slot(MockStand *stand, PhoneId id) {
    for (int i = 0; i < COUNT_OF(stand->phones); i++) {
        if (stand->phones[i].id == id)
            return &stand->phones[i];
    }
    return NULL;
}

static const ServerPhone *find_phone(const ServerPhone *phones, int count, PhoneId id) {
    for (int i = 0; i < count; i++) {
        if (phones[i].id == id)
            return &phones[i];
    }
    return NULL;
}

// Ahead of the one visitor who waits.
static void add_crowd(MockStand *stand) {
    Queue *queue = &stand->queue;
    for (int i = 0; i < stand->crowd; i++)
        queue_wish(
            queue,
            queue_arrive(queue, FIRST_MADE_UP + stand->made_up++, IP_LOOPBACK, LANGUAGE_ENGLISH),
            WIRE_WISH_JOIN);
    VisitorId *order = queue->order.items;
    for (int i = 0; i + 1 < queue->order.count; i++) {
        VisitorId here = order[i];
        if (here < FIRST_MADE_UP) {
            order[i] = order[i + 1];
            order[i + 1] = here;
        }
    }
    order_renumber(queue);
}

static bool is_under_way(WireDrawing drawing) {
    return drawing == WIRE_DRAWING_QUEUED || drawing == WIRE_DRAWING_DROPPED;
}

// Any line that is not tiny will do.
static void take_drawing(MockPhone *slot, const WireStroke *stroke, double now_s) {
    slot->drawing = now_s < slot->draws_from_s ? WIRE_DRAWING_TOO_SOON : WIRE_DRAWING_TRY_AGAIN;
    for (int i = 0; i < 2 * stroke->count && slot->drawing == WIRE_DRAWING_TRY_AGAIN; i++) {
        if (abs(stroke->points[i / 2][i % 2] - stroke->points[0][i % 2]) > TUNING.least_stroke) {
            slot->drawing = WIRE_DRAWING_QUEUED;
            slot->drawing_moved_s = now_s;
            slot->draws_from_s = now_s + VISIT_DRAWING_WAIT_S;
        }
    }
}

static WireNameVerdict take_name(const Queue *queue, Visitor *visitor, const char *typed) {
    Name name;
    WireNameVerdict verdict = names_tidy(typed, &name);
    if (verdict != WIRE_NAME_FINE)
        return verdict;
    if (samples_blocks(name.text))
        return WIRE_NAME_BLOCKED;
    if (queue_name_is_taken(queue, &name, visitor->id))
        return WIRE_NAME_TAKEN;
    visitor->name = name;
    return WIRE_NAME_FINE;
}

static void listen_to(MockStand *stand, const ServerPhone *phone) {
    Queue *queue = &stand->queue;
    MockPhone *slot = find_slot(stand, phone->id);
    if (!slot)
        *(slot = find_slot(stand, 0)) = (MockPhone){.id = phone->id};
    Visitor *visitor =
        queue_arrive(queue, phone->id, phone->address, i18n_language(phone->language));
    if (visitor->house != stand->house)
        queue_set_house(queue, phone->id, stand->house);
    queue_note_silence(queue, visitor, phone->unheard_s);
    bool was_empty = !queue->order.count && queue->phase != QUEUE_ROUND;
    const WireWish *wish = &phone->wish;
    if (!stand->deaf && visit_hear_wish(queue, &slot->heard, visitor, wish)) {
        if (wish->kind == WIRE_WISH_RENAME)
            slot->heard.name_verdict = take_name(queue, visitor, wish->text);
        if (wish->kind == WIRE_WISH_DRAW && visitor->stage == WIRE_STAGE_WAITING &&
            !is_under_way(slot->drawing))
            take_drawing(slot, &wish->stroke, queue->now_s);
    }
    visit_hear_input(queue, &slot->heard, visitor, phone);
    if (was_empty && queue->order.count)
        add_crowd(stand);
    if (is_under_way(slot->drawing) &&
        queue->now_s - slot->drawing_moved_s > TUNING.drawing_step_s) {
        slot->drawing++;
        slot->drawing_moved_s = queue->now_s;
    }
}

static void finish_round(MockStand *stand, MockRound *round, const ServerPhone *player) {
    if (round->status.phase < WIRE_PHASE_WON)
        round->status.phase = WIRE_PHASE_TIME_UP;
    WireStatus status = round_status(round, player);
    WireResult results[QUEUE_PARTY_SIZE] = {0};
    if (player->id < FIRST_MADE_UP)
        results[0] = samples_result(++stand->scores, &status, i18n_language(player->language));
    queue_finish_round(&stand->queue, results);
    stand->has_round = false;
    if (player->id >= FIRST_MADE_UP) {
        queue_skip(&stand->queue);
        queue_depart(&stand->queue, player->id);
    }
}

WireInput stand_update(MockStand *stand, MockRound *round, Server *server,
                       const ServerPhone *phones, int phone_count, double step_s) {
    Queue *queue = &stand->queue;
    queue->round_s = round->limit_s;
    queue->result_s = TUNING.result_s;
    for (MockPhone *slot = stand->phones; slot < stand->phones + COUNT_OF(stand->phones); slot++) {
        if (slot->id && !find_phone(phones, phone_count, slot->id)) {
            queue_depart(queue, slot->id);
            slot->id = 0;
        }
    }
    for (int i = 0; i < phone_count; i++)
        listen_to(stand, &phones[i]);

    const ServerPhone *player = find_phone(phones, phone_count, queue->current);
    bool is_dropped = player && player->silent_s > TUNING.dropped_after_s &&
                      round->status.phase >= WIRE_PHASE_PLAYING;
    queue_advance(
        queue, step_s,
        (RoundNews){is_dropped, round->status.phase == WIRE_PHASE_PAUSED, round->status.seconds});
    bool is_made_up = queue->current >= FIRST_MADE_UP;
    if (is_made_up && queue->phase == QUEUE_CALL)
        queue_wish(queue, queue_visitor(queue, queue->current), WIRE_WISH_READY);
    if (queue->phase == QUEUE_ATTRACT || queue->phase == QUEUE_CALL)
        round->status = (WireStatus){0};
    if (queue->phase != QUEUE_ROUND)
        return (WireInput){0};

    const ServerPhone absent = {.id = queue->current,
                                .input = {.sequence = 1,
                                          .has_stick = true,
                                          .stick = {0.6f * (float)sin(queue->now_s), 0.8f}}};
    player = find_phone(phones, phone_count, queue->current);
    player = player ? player : &absent;
    if (!stand->has_round)
        round_begin(round, player);
    stand->has_round = true;
    bool is_held = queue->hold == HOLD_DROPPED || queue->hold == HOLD_SETTING_UP;
    WireInput input = round_update(round, server, player, 1, is_held ? 0 : step_s);
    if (queue->must_end || round->status.phase >= WIRE_PHASE_WON ||
        (is_made_up && queue->timers.phase_s >= TUNING.made_up_turn_s))
        finish_round(stand, round, player);
    return input;
}

WireTicket stand_ticket(MockStand *stand, PhoneId phone) {
    const MockPhone *slot = find_slot(stand, phone);
    WireTicket ticket =
        visit_ticket(&stand->queue, &slot->heard, queue_visitor(&stand->queue, phone));
    if (ticket.stage == WIRE_STAGE_WAITING)
        ticket.drawing = slot->drawing ? slot->drawing : WIRE_DRAWING_OPEN;
    return ticket;
}
