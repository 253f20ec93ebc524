// What the operator does to people and their scores. An order that is carried out has an empty
// answer.
#include "stand/pages/answers.h"

#include "core/log.h"
#include "stand/pages/renaming.h"

#include <string.h>

static const char GONE[] = "That visitor has gone.";

// 0, which is nobody's, where it is missing or bad.
static uint32_t id_in(const Call *call) {
    double id = node_number(node_get(call->body, "id"), (Range){1, UINT32_MAX}, 0);
    return id == floor(id) ? (uint32_t)id : 0;
}

static bool name_in(const Call *call, Name *name) {
    static const char *const REFUSALS[] = {[WIRE_NAME_EMPTY] = "Type a name.",
                                           [WIRE_NAME_TOO_LONG] = "That name is too long.",
                                           [WIRE_NAME_BLOCKED] =
                                               "That name has a word from the block list."};
    const char *typed = node_text(node_get(call->body, "name"), "");
    WireNameVerdict verdict = block_list_judge(call->site->world.block_list, typed, name);
    if (verdict != WIRE_NAME_FINE)
        reply_refuse(call->reply, 400, "%s", REFUSALS[verdict]);
    return verdict == WIRE_NAME_FINE;
}

void operator_sign_in(const Call *call) {
    const RouteRequest *request = call->request;
    const char *guess = node_text(node_get(call->body, "pin"), "");
    PinVerdict verdict = pin_try(&call->site->pin, guess, request->address, call->moment->now_s);
    if (verdict == PIN_TOO_MANY_GUESSES) {
        reply_refuse(call->reply, 429,
                     "Too many wrong PINs. Wait a minute, or use the stand's own browser.");
        return;
    }
    log_line(verdict == PIN_RIGHT ? "operator: signed in from %s" : "operator: wrong PIN from %s",
             address_from_number(request->address).text);
    if (verdict == PIN_RIGHT)
        sign_ins_issue(&call->site->sign_ins, request, call->unix_s, call->reply);
    else
        reply_refuse(call->reply, 403, "That is not the PIN.");
}

void operator_sign_out(const Call *call) {
    sign_ins_revoke(&call->site->sign_ins, call->request, call->reply);
}

// It names the turn, so that a late or doubled tap does not cost the next person theirs.
void operator_skip(const Call *call) {
    Queue *queue = call->site->world.queue;
    const char *phase = operator_phase_name(queue->phase);
    if (queue->phase == QUEUE_ATTRACT || queue->current != id_in(call) ||
        strcmp(node_text(node_get(call->body, "phase"), phase), phase) != 0)
        reply_refuse(call->reply, 409, "The stand has already moved on.");
    else
        queue_skip(queue);
}

void operator_remove(const Call *call) {
    if (!queue_remove(call->site->world.queue, id_in(call)))
        reply_refuse(call->reply, 409, GONE);
}

// A change that waits in memory is in force, but a crash would undo it.
static void admit_if_unsaved(const Call *call) {
    Store *store = call->site->world.store;
    if (!store_is_saved(store))
        reply_unsaved(call->reply, store_warning(store));
}

static bool overrule(const Call *call, Visitor *visitor, Name name) {
    if (queue_name_is_taken(call->site->world.queue, &name, visitor->id)) {
        reply_refuse(call->reply, 400, "Another visitor has that name.");
        return false;
    }
    visitor->named_by_operator = true;
    renaming_overrule(&call->site->world, visitor, name);
    return true;
}

void operator_rename(const Call *call) {
    Name name;
    Visitor *visitor = queue_visitor(call->site->world.queue, id_in(call));
    uint32_t revision = store_revision(call->site->world.store);
    if (!name_in(call, &name))
        return;
    if (!visitor)
        reply_refuse(call->reply, 409, GONE);
    else if (overrule(call, visitor, name) && revision != store_revision(call->site->world.store))
        admit_if_unsaved(call);
}

void operator_house(const Call *call) {
    bool house = node_boolean(node_get(call->body, "house"), true);
    uint32_t id = id_in(call);
    if (!node_ok(call->body) || id == QUEUE_KEYBOARD)
        reply_refuse(call->reply, 400, "Give a phone's id, and true or false.");
    else if (!queue_set_house(call->site->world.queue, id, house))
        reply_refuse(call->reply, 409, GONE);
}

void operator_rename_score(const Call *call) {
    const PagesWorld *world = &call->site->world;
    Name name, old;
    Score score;
    Error error;
    if (!name_in(call, &name))
        return;
    if (!store_find(world->store, id_in(call), &score)) {
        reply_refuse(call->reply, 409, "There is no such score: it may have been deleted.");
        return;
    }
    memcpy(old.text, score.name, sizeof old.text);
    Visitor *owner = renaming_owner(world, score.id);
    if (owner && strcmp(owner->name.text, old.text) == 0 && !overrule(call, owner, name))
        return;
    // One who has gone may have left a drawing behind.
    if (!queue_name_is_taken(world->queue, &old, 0))
        renaming_replace(world, old, name);
    if (store_rename(world->store, score.id, name.text, &error))
        admit_if_unsaved(call);
    else
        reply_refuse(call->reply, 409, "%s", error.text);
}

void operator_delete_score(const Call *call) {
    Error error;
    if (!store_delete(call->site->world.store, id_in(call), &error)) {
        reply_refuse(call->reply, 409, "%s", error.text);
        return;
    }
    log_line("operator: deleted score %u", id_in(call));
    admit_if_unsaved(call);
}

void operator_close(const Call *call) {
    log_line("operator: closing the stand");
    call->site->told_to_quit = true;
}

// The operator's say over what the queue draws.

static void write_drawing(JsonWriter *writer, const VisitorDrawing *drawn) {
    static const char *const STATES[] = {[WIRE_DRAWING_HELD] = "held",
                                         [WIRE_DRAWING_QUEUED] = "queued",
                                         [WIRE_DRAWING_DROPPED] = "dropped",
                                         [WIRE_DRAWING_ROLLED_UP] = "rolled up"};
    const Drawing *drawing = &drawn->drawing;
    char color[8];
    snprintf(color, sizeof color, "#%02x%02x%02x", drawing->color.r, drawing->color.g,
             drawing->color.b);
    writer_begin_object(writer, NULL);
    writer_integer(writer, "id", drawn->number);
    writer_text(writer, "name", drawing->name);
    writer_text(writer, "state", STATES[drawn->state]);
    writer_text(writer, "color", color);
    writer_begin_list(writer, "outline");
    for (int i = 0; i < drawing->count; i++)
        writer_numbers(writer, NULL, (float[]){drawing->points[i][0], drawing->points[i][1]}, 2);
    writer_end_list(writer);
    writer_end_object(writer);
}

void drawings_write(JsonWriter *writer, const VisitorDrawings *drawings) {
    writer_begin_list(writer, "drawings");
    for (const VisitorDrawing *drawn = drawings->items; drawn < drawings->items + DRAWINGS_KEPT;
         drawn++) {
        if (drawings_is_pending(drawn) ||
            (drawn->is_in_round && drawn->state == WIRE_DRAWING_ROLLED_UP))
            write_drawing(writer, drawn);
    }
    writer_end_list(writer);
}

// NULL after refusing.
static VisitorDrawing *drawing_in(const Call *call) {
    VisitorDrawing *drawn =
        drawings_find(call->site->world.drawings,
                      (int)node_number(node_get(call->body, "id"), (Range){1, INT32_MAX}, 0));
    if (!drawn)
        reply_refuse(call->reply, 409, "That drawing has gone.");
    return drawn;
}

void drawings_approve(const Call *call) {
    VisitorDrawing *drawn = drawing_in(call);
    if (drawn)
        drawn->is_approved = true;
}

void drawings_remove(const Call *call) {
    VisitorDrawing *drawn = drawing_in(call);
    if (!drawn)
        return;
    drawn->state = WIRE_DRAWING_REMOVED;
    log_line("operator: removed drawing %d", drawn->number);
}
