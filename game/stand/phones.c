#include "stand/internal.h"

#include "core/log.h"
#include "play/status.h"
#include "stand/pages/renaming.h"

#include <string.h>

static const float MOVED_M_S2 = 0.8f; // about five degrees of tilt
static const float STICK_PUSH = 0.1f;
static const double FRESH_S = 1;
static const int MOST_NEW_NAMES = 20;
static const int MOST_RENAMES = 5; // of one score, as each is a write to the disk

static void rename_score(Stand *stand, StandPhone *seen, const Visitor *visitor, const Name *name) {
    Score score;
    Error error;
    // A score that the operator has renamed stays so.
    if (visitor->stage == WIRE_STAGE_FINISHED && seen->renames++ < MOST_RENAMES &&
        store_find(stand->store, visitor->result.score, &score) &&
        strcmp(score.name, visitor->name.text) == 0 &&
        !store_rename(stand->store, score.id, name->text, &error))
        log_warning("%s", error.text);
}

static void rename_visitor(Stand *stand, StandPhone *seen, Visitor *visitor, const char *typed) {
    Name name;
    seen->name_verdict = visitor->named_by_operator
                             ? WIRE_NAME_BLOCKED
                             : block_list_judge(stand->block_list, typed, &name);
    if (seen->name_verdict == WIRE_NAME_FINE &&
        queue_name_is_taken(&stand->queue, &name, visitor->id))
        seen->name_verdict = WIRE_NAME_TAKEN;
    if (seen->name_verdict != WIRE_NAME_FINE || strcmp(name.text, visitor->name.text) == 0)
        return;
    rename_score(stand, seen, visitor, &name);
    renaming_replace(&stand->pages_world, visitor->name, name);
}

// A ready-made name can be blocked too.
static void judge_name(Stand *stand, StandPhone *seen, Visitor *visitor) {
    uint32_t revision = block_list_revision(stand->block_list);
    if (seen->judged_revision == revision &&
        strcmp(seen->judged_name.text, visitor->name.text) == 0)
        return;
    seen->judged_revision = revision;
    seen->judged_name = visitor->name;
    for (int tries = 0;
         tries < MOST_NEW_NAMES && block_list_blocks(stand->block_list, visitor->name.text);
         tries++) {
        Name name = queue_invent_name(&stand->queue, visitor);
        if (!block_list_blocks(stand->block_list, name.text))
            renaming_overrule(&stand->pages_world, visitor, name);
    }
}

static void hear_wish(Stand *stand, StandPhone *seen, Visitor *visitor, const WireWish *wish) {
    if (wish->number <= seen->wish)
        return;
    seen->wish = wish->number;
    if (wish->kind == WIRE_WISH_RENAME)
        rename_visitor(stand, seen, visitor, wish->text);
    else if (wish->kind == WIRE_WISH_DRAW)
        audience_draw(stand, seen, visitor, &wish->stroke);
    else if (wish->kind == WIRE_WISH_CHEER)
        audience_cheer(stand, seen, visitor);
    else if (wish->kind < WIRE_WISH_RENAME)
        queue_wish(&stand->queue, visitor, (WireWishKind)wish->kind);
}

static bool was_touched(const WireInput *old, const WireInput *new) {
    return old->stroke != new->stroke || old->touch[0] != new->touch[0] ||
           old->touch[1] != new->touch[1] ||
           memcmp(old->presses, new->presses, sizeof old->presses) != 0 ||
           (new->has_stick &&hypotf(new->stick[0], new->stick[1]) > STICK_PUSH);
}

static bool was_moved(StandPhone *seen, const WireInput *input) {
    vec3s accel = v3(input->accel[0], input->accel[1], input->accel[2]);
    if (!input->has_accel || glms_vec3_distance(accel, seen->resting_accel) < MOVED_M_S2)
        return false;
    seen->resting_accel = accel;
    return true;
}

static void hear_input(Queue *queue, StandPhone *seen, Visitor *visitor, const ServerPhone *phone) {
    const WireInput *input = &phone->input;
    if (input->sequence == seen->input.sequence || phone->silent_s > FRESH_S)
        return;
    bool is_first = !seen->has_steered,
         confirms = input->presses[WIRE_BUTTON_CONFIRM] != seen->input.presses[WIRE_BUTTON_CONFIRM];
    // A phone in a pocket moves too, so only a touch answers a call.
    bool stirs = was_touched(&seen->input, input) ||
                 (was_moved(seen, input) && visitor->stage == WIRE_STAGE_PLAYING);
    seen->input = *input;
    seen->has_steered = true;
    // A client that never wishes says all of it with input.
    if (!seen->wish &&
        (confirms || (is_first && !visitor->house && visitor->stage != WIRE_STAGE_FINISHED)))
        queue_wish(queue, visitor, WIRE_WISH_READY);
    else if (stirs)
        queue_stir(queue, visitor);
}

// The seats and the guests are both in order of id.
static void follow_seats(Stand *stand) {
    const Seats *seats = stand->world.seats;
    __typeof__(stand->seen_phones) old = stand->seen_phones;
    stand->seen_phones = stand->spare_phones;
    stand->seen_phones.count = 0;
    stand->spare_phones = old;
    int at = 0;
    for (const ServerPhone *phone = seats->phones; phone < seats->phones + seats->phone_count;
         phone++) {
        for (; at < old.count && old.items[at].id < phone->id; at++)
            queue_depart(&stand->queue, old.items[at].id);
        bool known = at < old.count && old.items[at].id == phone->id;
        LIST_PUSH(stand->seen_phones, known ? old.items[at++] : (StandPhone){.id = phone->id});
    }
    for (; at < old.count; at++)
        queue_depart(&stand->queue, old.items[at].id);
}

void stand_phones_listen(Stand *stand) {
    follow_seats(stand);
    for (int i = 0; i < stand->seen_phones.count; i++) {
        const ServerPhone *phone = &stand->world.seats->phones[i];
        StandPhone *seen = &stand->seen_phones.items[i];
        bool in_japanese = phrases_is_japanese(phone->language);
        Visitor *visitor = queue_arrive(&stand->queue, phone->id, phone->address, in_japanese);
        // A seat that came back from before a restart has no language until its phone does.
        if (phone->language[0])
            visitor->in_japanese = in_japanese;
        if (visitor->stage != WIRE_STAGE_FINISHED)
            seen->renames = 0;
        queue_note_silence(&stand->queue, visitor, phone->unheard_s);
        judge_name(stand, seen, visitor);
        hear_wish(stand, seen, visitor, &phone->wish);
        hear_input(&stand->queue, seen, visitor, phone);
    }
}

static WireTicket ticket_of(const Queue *queue, const StandPhone *seen, const Visitor *visitor) {
    WireTicket ticket = {.stage = visitor->stage,
                         .remark = visitor->remark,
                         .house = visitor->house,
                         .setting_up = visitor->setting_up,
                         .place = (uint16_t)visitor->place,
                         .wish = seen->wish,
                         .name_verdict = seen->name_verdict,
                         .result = visitor->result,
                         .has_answered = visitor->stage == WIRE_STAGE_CALLED &&
                                         queue_has_answered(queue, visitor),
                         .takes_cheers = visitor->stage == WIRE_STAGE_WAITING};
    bool has_ball = visitor->stage == WIRE_STAGE_CALLED || visitor->stage == WIRE_STAGE_PLAYING;
    ticket.seconds =
        (float)(has_ball ? queue_seconds_left(queue) : queue_wait_s(queue, visitor->id));
    memcpy(ticket.name, visitor->name.text, sizeof ticket.name);
    return ticket;
}

void stand_phones_answer(Stand *stand) {
    const Queue *queue = &stand->queue;
    Server *server = stand->world.seats->server;
    LIST_EACH (seen, stand->seen_phones) {
        const Visitor *visitor = queue_visitor(queue, seen->id);
        WireTicket ticket = ticket_of(queue, seen, visitor);
        ticket.drawing = audience_drawing_of(stand, seen, visitor);
        server_set_ticket(server, seen->id, &ticket);
        server_set_care(server, seen->id,
                        (ServerCare){.kept = queue_keeps(queue, visitor),
                                     .watches = !queue_has_place_in_turn(queue, seen->id)});
    }
}
