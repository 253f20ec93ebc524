#include "stand/internal.h"

#include "core/log.h"
#include "play/status.h"
#include "stand/pages/renaming.h"

#include <string.h>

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
    seen->heard.name_verdict = visitor->named_by_operator
                                   ? WIRE_NAME_BLOCKED
                                   : block_list_judge(stand->block_list, typed, &name);
    if (seen->heard.name_verdict == WIRE_NAME_FINE &&
        queue_name_is_taken(&stand->queue, &name, visitor->id))
        seen->heard.name_verdict = WIRE_NAME_TAKEN;
    if (seen->heard.name_verdict != WIRE_NAME_FINE || strcmp(name.text, visitor->name.text) == 0)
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
    if (!visit_hear_wish(&stand->queue, &seen->heard, visitor, wish))
        return;
    if (wish->kind == WIRE_WISH_RENAME)
        rename_visitor(stand, seen, visitor, wish->text);
    else if (wish->kind == WIRE_WISH_DRAW)
        audience_draw(stand, seen, visitor, &wish->stroke);
    else if (wish->kind == WIRE_WISH_CHEER)
        audience_cheer(stand, seen, visitor);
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
        Language language = i18n_language(phone->language);
        Visitor *visitor = queue_arrive(&stand->queue, phone->id, phone->address, language);
        // A seat that came back from before a restart has no language until its phone does.
        if (phone->language[0])
            visitor->language = language;
        if (visitor->stage != WIRE_STAGE_FINISHED)
            seen->renames = 0;
        queue_note_silence(&stand->queue, visitor, phone->unheard_s);
        judge_name(stand, seen, visitor);
        hear_wish(stand, seen, visitor, &phone->wish);
        visit_hear_input(&stand->queue, &seen->heard, visitor, phone);
    }
}

void stand_phones_answer(Stand *stand) {
    const Queue *queue = &stand->queue;
    Server *server = stand->world.seats->server;
    LIST_EACH (seen, stand->seen_phones) {
        const Visitor *visitor = queue_visitor(queue, seen->id);
        WireTicket ticket = visit_ticket(queue, &seen->heard, visitor);
        ticket.drawing = audience_drawing_of(stand, seen, visitor);
        server_set_ticket(server, seen->id, &ticket);
        server_set_care(server, seen->id, visit_care(queue, visitor));
    }
}
