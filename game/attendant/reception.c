#include "attendant/parts.h"

#include "base/log.h"
#include "pages/renaming.h"
#include "play/status.h"

#include <string.h>

static const float MOVED_M_S2 = 0.8f; // about five degrees of tilt
static const float STICK_PUSH = 0.1f;
static const double FRESH_S = 1;
static const int MOST_NEW_NAMES = 20;
static const int MOST_RENAMES = 5; // of one score, as each is a write to the disk

static void rename_score(Attendant *attendant, Guest *guest, const Visitor *visitor,
                         const Name *name) {
    Score score;
    Error error;
    // A score that the operator has renamed stays so.
    if (visitor->stage == WIRE_STAGE_FINISHED && guest->renames++ < MOST_RENAMES &&
        store_find(attendant->store, visitor->result.score, &score) &&
        strcmp(score.name, visitor->name.text) == 0 &&
        !store_rename(attendant->store, score.id, name->text, &error))
        log_warning("%s", error.text);
}

static void rename_visitor(Attendant *attendant, Guest *guest, Visitor *visitor,
                           const char *typed) {
    Name name;
    guest->name_verdict = visitor->named_by_operator
                              ? WIRE_NAME_BLOCKED
                              : block_list_judge(attendant->block_list, typed, &name);
    if (guest->name_verdict == WIRE_NAME_FINE &&
        stand_name_is_taken(&attendant->stand, &name, visitor->id))
        guest->name_verdict = WIRE_NAME_TAKEN;
    if (guest->name_verdict != WIRE_NAME_FINE || strcmp(name.text, visitor->name.text) == 0)
        return;
    rename_score(attendant, guest, visitor, &name);
    renaming_replace(&attendant->pages_world, visitor->name, name);
}

// A ready-made name can be blocked too.
static void judge_name(Attendant *attendant, Guest *guest, Visitor *visitor) {
    uint32_t revision = block_list_revision(attendant->block_list);
    if (guest->judged_revision == revision &&
        strcmp(guest->judged_name.text, visitor->name.text) == 0)
        return;
    guest->judged_revision = revision;
    guest->judged_name = visitor->name;
    for (int tries = 0;
         tries < MOST_NEW_NAMES && block_list_blocks(attendant->block_list, visitor->name.text);
         tries++) {
        Name name = stand_invent_name(&attendant->stand, visitor);
        if (!block_list_blocks(attendant->block_list, name.text))
            renaming_overrule(&attendant->pages_world, visitor, name);
    }
}

static void hear_wish(Attendant *attendant, Guest *guest, Visitor *visitor, const WireWish *wish) {
    if (wish->number <= guest->wish)
        return;
    guest->wish = wish->number;
    if (wish->kind == WIRE_WISH_RENAME)
        rename_visitor(attendant, guest, visitor, wish->text);
    else if (wish->kind == WIRE_WISH_DRAW)
        audience_draw(attendant, guest, visitor, &wish->stroke);
    else if (wish->kind == WIRE_WISH_CHEER)
        audience_cheer(attendant, guest, visitor);
    else if (wish->kind < WIRE_WISH_RENAME)
        stand_wish(&attendant->stand, visitor, (WireWishKind)wish->kind);
}

static bool was_touched(const WireInput *old, const WireInput *new) {
    return old->stroke != new->stroke || old->touch[0] != new->touch[0] ||
           old->touch[1] != new->touch[1] ||
           memcmp(old->presses, new->presses, sizeof old->presses) != 0 ||
           (new->has_stick &&hypotf(new->stick[0], new->stick[1]) > STICK_PUSH);
}

static bool was_moved(Guest *guest, const WireInput *input) {
    vec3s accel = v3(input->accel[0], input->accel[1], input->accel[2]);
    if (!input->has_accel || glms_vec3_distance(accel, guest->resting_accel) < MOVED_M_S2)
        return false;
    guest->resting_accel = accel;
    return true;
}

static void hear_input(Stand *stand, Guest *guest, Visitor *visitor, const HostPhone *phone) {
    const WireInput *input = &phone->input;
    if (input->sequence == guest->input.sequence || phone->silent_s > FRESH_S)
        return;
    bool is_first = !guest->has_steered, confirms = input->presses[WIRE_BUTTON_CONFIRM] !=
                                                    guest->input.presses[WIRE_BUTTON_CONFIRM];
    // A phone in a pocket moves too, so only a touch answers a call.
    bool stirs = was_touched(&guest->input, input) ||
                 (was_moved(guest, input) && visitor->stage == WIRE_STAGE_PLAYING);
    guest->input = *input;
    guest->has_steered = true;
    // A client that never wishes says all of it with input.
    if (!guest->wish &&
        (confirms || (is_first && !visitor->house && visitor->stage != WIRE_STAGE_FINISHED)))
        stand_wish(stand, visitor, WIRE_WISH_READY);
    else if (stirs)
        stand_stir(stand, visitor);
}

// The seats and the guests are both in order of id.
static void follow_seats(Attendant *attendant) {
    const Seats *seats = attendant->world.seats;
    __typeof__(attendant->guests) old = attendant->guests;
    attendant->guests = attendant->spare_guests;
    attendant->guests.count = 0;
    attendant->spare_guests = old;
    int at = 0;
    for (const HostPhone *phone = seats->phones; phone < seats->phones + seats->phone_count;
         phone++) {
        for (; at < old.count && old.items[at].id < phone->id; at++)
            stand_depart(&attendant->stand, old.items[at].id);
        bool known = at < old.count && old.items[at].id == phone->id;
        LIST_PUSH(attendant->guests, known ? old.items[at++] : (Guest){.id = phone->id});
    }
    for (; at < old.count; at++)
        stand_depart(&attendant->stand, old.items[at].id);
}

void reception_listen(Attendant *attendant) {
    follow_seats(attendant);
    for (int i = 0; i < attendant->guests.count; i++) {
        const HostPhone *phone = &attendant->world.seats->phones[i];
        Guest *guest = &attendant->guests.items[i];
        bool in_japanese = phrases_is_japanese(phone->language);
        Visitor *visitor = stand_arrive(&attendant->stand, phone->id, phone->address, in_japanese);
        // A seat that came back from before a restart has no language until its phone does.
        if (phone->language[0])
            visitor->in_japanese = in_japanese;
        if (visitor->stage != WIRE_STAGE_FINISHED)
            guest->renames = 0;
        stand_note_silence(&attendant->stand, visitor, phone->unheard_s);
        judge_name(attendant, guest, visitor);
        hear_wish(attendant, guest, visitor, &phone->wish);
        hear_input(&attendant->stand, guest, visitor, phone);
    }
}

static WireTicket ticket_of(const Stand *stand, const Guest *guest, const Visitor *visitor) {
    WireTicket ticket = {.stage = visitor->stage,
                         .remark = visitor->remark,
                         .house = visitor->house,
                         .setting_up = visitor->setting_up,
                         .place = (uint16_t)visitor->place,
                         .wish = guest->wish,
                         .name_verdict = guest->name_verdict,
                         .result = visitor->result,
                         .has_answered = visitor->stage == WIRE_STAGE_CALLED &&
                                         stand_has_answered(stand, visitor),
                         .takes_cheers = visitor->stage == WIRE_STAGE_WAITING};
    bool has_ball = visitor->stage == WIRE_STAGE_CALLED || visitor->stage == WIRE_STAGE_PLAYING;
    ticket.seconds =
        (float)(has_ball ? stand_seconds_left(stand) : stand_wait_s(stand, visitor->id));
    memcpy(ticket.name, visitor->name.text, sizeof ticket.name);
    return ticket;
}

void reception_answer(Attendant *attendant) {
    const Stand *stand = &attendant->stand;
    Host *host = attendant->world.seats->host;
    LIST_EACH (guest, attendant->guests) {
        const Visitor *visitor = stand_visitor(stand, guest->id);
        WireTicket ticket = ticket_of(stand, guest, visitor);
        ticket.drawing = audience_drawing_of(attendant, guest, visitor);
        host_set_ticket(host, guest->id, &ticket);
        host_set_care(host, guest->id,
                      (HostCare){.kept = stand_keeps(stand, visitor),
                                 .watches = !stand_has_place_in_turn(stand, guest->id)});
    }
}
