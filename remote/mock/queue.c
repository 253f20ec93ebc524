#include "queue.h"

#include "core/memory.h"
#include "platform/libc.h"
#include "samples.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    double call_s, ready_s, made_up_turn_s, house_result_s;
    float answering_stick;
    double drawing_step_s;
    int least_stroke;
} TUNING = {15, 5, 4, 10, 0.3f, 1.5, 30};

static const PhoneId MADE_UP = UINT32_MAX;

static MockGuest *find_guest(Queue *queue, PhoneId id) {
    for (int i = 0; i < COUNT_OF(queue->guests); i++) {
        if (queue->guests[i].id == id)
            return &queue->guests[i];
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

// From 1; 0 for one who does not wait.
static int place_of(const Queue *queue, PhoneId id) {
    for (int i = 0; i < queue->line_count; i++) {
        if (queue->line[i] == id)
            return i + 1;
    }
    return 0;
}

static void take_from_line(Queue *queue, int place) {
    memmove(queue->line + place - 1, queue->line + place,
            (size_t)(queue->line_count-- - place) * sizeof *queue->line);
}

static void give_up_place(Queue *queue, MockGuest *guest, WireStage stage, WireRemark remark) {
    int place = place_of(queue, guest->id);
    if (place)
        take_from_line(queue, place);
    if (queue->current == guest->id)
        queue->current = 0;
    guest->ticket.stage = stage;
    guest->ticket.remark = remark;
}

static bool has_place(const MockGuest *guest) {
    return guest->ticket.stage != WIRE_STAGE_VISITING && guest->ticket.stage != WIRE_STAGE_FINISHED;
}

static void join(Queue *queue, MockGuest *guest, WireRemark remark) {
    if (has_place(guest))
        return;
    if (!queue->line_count && !queue->current) {
        while (queue->line_count < queue->crowd)
            queue->line[queue->line_count++] = MADE_UP;
    }
    queue->line[queue->line_count++] = guest->id;
    guest->ticket.stage = WIRE_STAGE_WAITING;
    guest->ticket.remark = remark;
}

static void ask_for_place(Queue *queue, MockGuest *guest) {
    bool has_played = guest->ticket.result.diameter_m > 0 && !queue->house;
    join(queue, guest, has_played ? WIRE_REMARK_NEWCOMERS_FIRST : WIRE_REMARK_NONE);
}

static void start_afresh(Queue *queue, MockGuest *guest, const ServerPhone *phone) {
    samples_name(guest->ticket.name, queue->invented++, round_speaks_japanese(phone));
    guest->ticket.result = (WireResult){0};
}

static void finish(Queue *queue, MockGuest *guest, const Round *round, const ServerPhone *phone,
                   double now_s) {
    WireStatus status = round_status(round, phone);
    guest->ticket.result = samples_result(++queue->scores, &status, round_speaks_japanese(phone));
    guest->finished_s = now_s;
    give_up_place(queue, guest, WIRE_STAGE_FINISHED, WIRE_REMARK_NONE);
}

static void get_ready(Queue *queue, MockGuest *guest, const ServerPhone *phone, double now_s) {
    if (queue->house && guest->ticket.stage == WIRE_STAGE_FINISHED)
        start_afresh(queue, guest, phone);
    ask_for_place(queue, guest);
    guest->ticket.setting_up = false;
    guest->ready_until_s = now_s + TUNING.ready_s;
}

static bool drawing_is_under_way(WireDrawing drawing) {
    return drawing == WIRE_DRAWING_QUEUED || drawing == WIRE_DRAWING_DROPPED;
}

// Any line that is not tiny will do.
static void take_drawing(MockGuest *guest, const WireStroke *stroke, double now_s) {
    if (guest->ticket.stage != WIRE_STAGE_WAITING || drawing_is_under_way(guest->ticket.drawing))
        return;
    guest->ticket.drawing = WIRE_DRAWING_TRY_AGAIN;
    guest->drawn_s = now_s;
    for (int i = 0; i < 2 * stroke->count; i++) {
        if (abs(stroke->points[i / 2][i % 2] - stroke->points[0][i % 2]) > TUNING.least_stroke)
            guest->ticket.drawing = WIRE_DRAWING_QUEUED;
    }
}

static void move_drawing_on(MockGuest *guest, double now_s) {
    WireTicket *ticket = &guest->ticket;
    if (drawing_is_under_way(ticket->drawing) && now_s - guest->drawn_s > TUNING.drawing_step_s) {
        ticket->drawing++;
        guest->drawn_s = now_s;
    }
}

static WireNameVerdict rename_guest(Queue *queue, MockGuest *guest, const char *typed) {
    char name[sizeof guest->ticket.name];
    WireNameVerdict verdict = samples_judge_name(typed, name);
    if (verdict != WIRE_NAME_FINE)
        return verdict;
    for (const MockGuest *other = queue->guests; other < queue->guests + COUNT_OF(queue->guests);
         other++) {
        if (other != guest && other->id && strcasecmp(other->ticket.name, name) == 0)
            return WIRE_NAME_TAKEN;
    }
    memcpy(guest->ticket.name, name, strlen(name) + 1);
    return WIRE_NAME_FINE;
}

static void grant_wish(Queue *queue, MockGuest *guest, Round *round, const ServerPhone *phone,
                       double now_s) {
    WireTicket *ticket = &guest->ticket;
    ticket->wish = phone->wish.number;
    switch (phone->wish.kind) {
    case WIRE_WISH_JOIN:
        if (!queue->house)
            ask_for_place(queue, guest);
        break;
    case WIRE_WISH_LEAVE:
        if (ticket->stage == WIRE_STAGE_PLAYING) {
            round->status.phase = WIRE_PHASE_TIME_UP;
            finish(queue, guest, round, phone, now_s);
        } else {
            give_up_place(queue, guest, WIRE_STAGE_VISITING, WIRE_REMARK_NONE);
        }
        break;
    case WIRE_WISH_READY:
        get_ready(queue, guest, phone, now_s);
        break;
    case WIRE_WISH_SET_UP:
        ticket->setting_up = true;
        guest->ready_until_s = 0;
        break;
    case WIRE_WISH_DRAW:
        take_drawing(guest, &phone->wish.stroke, now_s);
        break;
    case WIRE_WISH_RENAME:
        ticket->name_verdict = rename_guest(queue, guest, phone->wish.text);
        break;
    default:
        break;
    }
}

// What a client that knows nothing of stands does in place of wishing.
static bool means_ready(const MockGuest *guest, const WireInput *input) {
    const WireInput *seen = &guest->seen;
    if (guest->ticket.stage == WIRE_STAGE_CALLED)
        return input->stroke != seen->stroke ||
               memcmp(input->presses, seen->presses, sizeof seen->presses) != 0 ||
               (input->has_stick && input->sequence != seen->sequence &&
                hypotf(input->stick[0], input->stick[1]) > TUNING.answering_stick);
    bool confirms = input->presses[WIRE_BUTTON_CONFIRM] != seen->presses[WIRE_BUTTON_CONFIRM];
    bool is_first = input->sequence && !seen->sequence && !guest->ticket.house;
    return !has_place(guest) && !guest->ticket.wish && (confirms || is_first);
}

static void attend(Queue *queue, Round *round, const ServerPhone *phone, double now_s) {
    MockGuest *guest = find_guest(queue, phone->id);
    if (!guest) {
        guest = find_guest(queue, 0);
        *guest = (MockGuest){.id = phone->id};
        start_afresh(queue, guest, phone);
    }
    WireTicket *ticket = &guest->ticket;
    if (queue->house && !ticket->house && ticket->stage == WIRE_STAGE_WAITING)
        give_up_place(queue, guest, WIRE_STAGE_VISITING, WIRE_REMARK_NONE);
    ticket->house = queue->house;
    if (phone->wish.number > ticket->wish && !queue->deaf)
        grant_wish(queue, guest, round, phone, now_s);
    if (means_ready(guest, &phone->input))
        get_ready(queue, guest, phone, now_s);
    guest->seen = phone->input;
    move_drawing_on(guest, now_s);
    if (queue->house && ticket->stage == WIRE_STAGE_FINISHED &&
        now_s - guest->finished_s > TUNING.house_result_s) {
        ticket->stage = WIRE_STAGE_VISITING;
        start_afresh(queue, guest, phone);
    }
}

static void call_next(Queue *queue, Round *round) {
    queue->current = queue->line[0];
    take_from_line(queue, 1);
    queue->turn_s = queue->current == MADE_UP ? TUNING.made_up_turn_s : TUNING.call_s;
    round->status = (WireStatus){0};
    if (queue->current != MADE_UP)
        find_guest(queue, queue->current)->ticket.stage = WIRE_STAGE_CALLED;
}

static void run_call(Queue *queue, MockGuest *guest, Round *round, const ServerPhone *phone,
                     double now_s, double step_s) {
    queue->turn_s -= guest->ticket.setting_up ? 0 : step_s;
    if (now_s < guest->ready_until_s) {
        guest->ready_until_s = 0;
        guest->ticket.stage = WIRE_STAGE_PLAYING;
        guest->ticket.remark = WIRE_REMARK_NONE;
        guest->ticket.result = (WireResult){0};
        sim_begin(round, phone);
    } else if (queue->turn_s <= 0) {
        bool had_second_call = guest->ticket.remark == WIRE_REMARK_PASSED_OVER;
        give_up_place(queue, guest, WIRE_STAGE_VISITING, WIRE_REMARK_MISSED);
        if (!had_second_call)
            join(queue, guest, WIRE_REMARK_PASSED_OVER);
    }
}

static WireInput run_made_up_turn(Queue *queue, Round *round, Server *server, double now_s,
                                  double step_s) {
    const ServerPhone phone = {
        .id = MADE_UP,
        .input = {.sequence = 1, .has_stick = true, .stick = {0.6f * (float)sin(now_s), 0.8f}}};
    queue->turn_s -= step_s;
    if (queue->turn_s <= 0)
        queue->current = 0;
    return round_update(round, server, &phone, 1, step_s);
}

WireInput queue_update(Queue *queue, Round *round, Server *server, const ServerPhone *phones,
                       int phone_count, double now_s, double step_s) {
    for (MockGuest *guest = queue->guests; guest < queue->guests + COUNT_OF(queue->guests);
         guest++) {
        if (guest->id && !find_phone(phones, phone_count, guest->id)) {
            give_up_place(queue, guest, WIRE_STAGE_VISITING, WIRE_REMARK_NONE);
            guest->id = 0;
        }
    }
    for (int i = 0; i < phone_count; i++)
        attend(queue, round, &phones[i], now_s);
    if (!queue->current && queue->line_count)
        call_next(queue, round);
    if (queue->current == MADE_UP)
        return run_made_up_turn(queue, round, server, now_s, step_s);
    const ServerPhone *phone = find_phone(phones, phone_count, queue->current);
    if (!phone) {
        if (round->status.phase < WIRE_PHASE_WON)
            round->status = (WireStatus){0};
        return (WireInput){0};
    }
    MockGuest *guest = find_guest(queue, phone->id);
    if (guest->ticket.stage == WIRE_STAGE_CALLED) {
        run_call(queue, guest, round, phone, now_s, step_s);
        return (WireInput){0};
    }
    WireInput input = round_update(round, server, phone, 1, guest->ticket.setting_up ? 0 : step_s);
    if (round->status.phase >= WIRE_PHASE_WON)
        finish(queue, guest, round, phone, now_s);
    return input;
}

WireTicket queue_ticket(Queue *queue, const Round *round, PhoneId phone) {
    WireTicket ticket = find_guest(queue, phone)->ticket;
    ticket.place = (uint16_t)place_of(queue, phone);
    ticket.takes_cheers = ticket.stage == WIRE_STAGE_WAITING;
    ticket.drawing = !ticket.takes_cheers ? WIRE_DRAWING_CLOSED
                     : ticket.drawing     ? ticket.drawing
                                          : WIRE_DRAWING_OPEN;
    if (ticket.stage == WIRE_STAGE_CALLED)
        ticket.seconds = ticket.setting_up ? 0 : (float)queue->turn_s;
    if (ticket.stage != WIRE_STAGE_WAITING)
        return ticket;
    bool in_round = queue->current != MADE_UP && round->status.phase >= WIRE_PHASE_PLAYING;
    double wait_s = in_round                    ? round->status.seconds
                    : queue->current == MADE_UP ? queue->turn_s
                                                : round->limit_s;
    for (int i = 0; i + 1 < ticket.place; i++)
        wait_s += queue->line[i] == MADE_UP ? TUNING.made_up_turn_s : round->limit_s;
    ticket.seconds = queue->current ? (float)wait_s : 0;
    return ticket;
}
