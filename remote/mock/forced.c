#include "forced.h"

#include "names.h"
#include "raw.h"
#include "samples.h"

#include <stdio.h>
#include <string.h>

enum { LATER_TYPE = 200, SEQUENCE_SHIFT = 1000, COUNT_SHIFT = 100, COUNTDOWN_S = 3 };

// They spell a GOODBYE, so a reader that does not skip by `length` gives itself away.
static const uint8_t LATER_FIELDS[] = {WIRE_GOODBYE, 0, 0, 0, 0, 0xff, 0xff};

void forced_change_status(const Forced *forced, WireStatus *status) {
    if (forced->has_phase && forced->status.phase == WIRE_PHASE_COUNTDOWN)
        status->seconds = COUNTDOWN_S;
    if (forced->has_phase)
        status->phase = forced->status.phase;
    if (forced->has_message)
        memcpy(status->message, forced->status.message, sizeof status->message);
    if (forced->has_diameter)
        status->diameter_m = forced->status.diameter_m;
    if (forced->has_clock)
        status->seconds = forced->status.seconds;
    if (!status->coaching.hints_off)
        status->coaching = forced->status.coaching;
    status->player = forced->status.player;
    status->reduces_motion = forced->status.reduces_motion;
    status->steering &= !forced->watching;
    if (status->player && status->phase >= WIRE_PHASE_WON)
        samples_party_result(status);
    if (forced->shows_cards)
        status->menu = samples_collection();
    if (forced->has_host)
        samples_speak(status);
}

// What a ticket of a held stage needs to be believed, until more is held.
static void dress_for_stage(WireTicket *ticket, WireStage stage) {
    static const struct {
        uint16_t place;
        float seconds;
    } USUAL[WIRE_STAGE_FINISHED + 1] = {
        [WIRE_STAGE_WAITING] = {3, 420}, [WIRE_STAGE_CALLED] = {0, 15}};
    int known = stage <= WIRE_STAGE_FINISHED ? stage : WIRE_STAGE_WAITING;
    ticket->stage = stage;
    ticket->remark = WIRE_REMARK_NONE;
    ticket->place = USUAL[known].place;
    ticket->seconds = stage == WIRE_STAGE_CALLED && ticket->setting_up ? 0 : USUAL[known].seconds;
    if (stage == WIRE_STAGE_FINISHED && ticket->result.diameter_m == 0)
        ticket->result = samples_held_result(SAMPLE_WON);
}

void forced_change_ticket(const Forced *forced, WireTicket *ticket) {
    if (forced->has_stage)
        dress_for_stage(ticket, forced->ticket.stage);
    if (forced->has_remark)
        ticket->remark = forced->ticket.remark;
    if (forced->has_verdict)
        ticket->name_verdict = forced->ticket.name_verdict;
    if (forced->has_drawing)
        ticket->drawing = forced->ticket.drawing;
    if (forced->has_place)
        ticket->place = forced->ticket.place;
    if (forced->has_due)
        ticket->seconds = forced->ticket.seconds;
    if (forced->has_name)
        memcpy(ticket->name, forced->ticket.name, sizeof ticket->name);
    ticket->has_answered |= forced->ticket.has_answered && ticket->stage == WIRE_STAGE_CALLED;
    if (forced->has_result)
        ticket->result = forced->ticket.result;
}

static void write_refusal(WireBytes *answer, uint8_t reason) {
    WireMessage message = {.type = WIRE_REFUSAL, .refusal.reason = reason};
    snprintf(message.refusal.text, sizeof message.refusal.text,
             "the mock was told to refuse (%s): give it the command auto",
             names_word(REFUSAL_NAMES, reason));
    wire_write(answer, &message);
}

bool forced_intercept(const Forced *forced, const TappedBytes *incoming, WireBytes *answer) {
    RawMessage first;
    if (!raw_next(&(WireReader){incoming->bytes, incoming->size}, &first))
        return false;
    if (first.type == WIRE_HELLO) {
        if (forced->closed)
            wire_write(answer, &(WireMessage){.type = WIRE_GOODBYE});
        else if (forced->refusing)
            write_refusal(answer, forced->refusal);
        return forced->closed || forced->refusing;
    }
    // A seated phone is sent back to HELLO. A request has no connection that it would miss.
    if (forced->refusing || (forced->dropping && incoming->way == WAY_REQUEST))
        write_refusal(answer, WIRE_REFUSAL_NO_SEAT);
    return forced->refusing || forced->dropping;
}

static void shift_counters(WireInput *input) {
    input->sequence += SEQUENCE_SHIFT;
    input->stroke += COUNT_SHIFT;
    for (int i = 0; i < WIRE_BUTTON_MENU; i++)
        input->presses[i] += COUNT_SHIFT;
}

// Appends the message, changed or not.
static void write_changed(const Forced *forced, RawMessage raw, WireBytes *bytes) {
    WireMessage message;
    WireBytes png = {0};
    bool known = raw_decode(raw, &message);
    if (raw.type == WIRE_EVENT && forced->closed) {
        wire_write(bytes, &(WireMessage){.type = WIRE_GOODBYE});
    } else if (known && raw.type == WIRE_INPUT && forced->shift_counters) {
        shift_counters(&message.input);
        wire_write(bytes, &message);
    } else if (known && raw.type == WIRE_FRAME && forced->recoding &&
               recode_png(forced->recoding, message.frame.png, message.frame.png_size, &png) &&
               png.count < WIRE_MAX_FRAME_SIZE) {
        message.frame.png = png.items;
        message.frame.png_size = (uint32_t)png.count;
        wire_write(bytes, &message);
    } else {
        raw_write(bytes, raw);
    }
    LIST_FREE(png);
}

bool forced_rewrite(const Forced *forced, const TappedBytes *outgoing, WireBytes *replacement) {
    if (!forced->closed && !forced->later && !forced->recoding && !forced->shift_counters)
        return false;
    WireReader reader = {outgoing->bytes, outgoing->size};
    WireBytes changed = {0};
    for (RawMessage raw; raw_next(&reader, &raw); changed.count = 0) {
        write_changed(forced, raw, &changed);
        if (forced->later) {
            raw_write(replacement, (RawMessage){LATER_TYPE, LATER_FIELDS, sizeof LATER_FIELDS});
            wire_append(&changed, LATER_FIELDS, sizeof LATER_FIELDS);
        }
        raw_write(replacement, (RawMessage){changed.items[0], changed.items + WIRE_HEADER_SIZE,
                                            (size_t)changed.count - WIRE_HEADER_SIZE});
    }
    LIST_FREE(changed);
    return true;
}
