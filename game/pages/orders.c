// What the operator does to people and their scores. An order that is carried out has an empty
// answer.
#include "pages/answers.h"

#include "base/log.h"
#include "pages/renaming.h"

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

void orders_sign_in(const Call *call) {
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
        passes_issue(&call->site->passes, request, call->unix_s, call->reply);
    else
        reply_refuse(call->reply, 403, "That is not the PIN.");
}

void orders_sign_out(const Call *call) {
    passes_revoke(&call->site->passes, call->request, call->reply);
}

// It names the turn, so that a late or doubled tap does not cost the next person theirs.
void orders_skip(const Call *call) {
    Stand *stand = call->site->world.stand;
    const char *phase = overview_phase_name(stand->phase);
    if (stand->phase == STAND_ATTRACT || stand->current != id_in(call) ||
        strcmp(node_text(node_get(call->body, "phase"), phase), phase) != 0)
        reply_refuse(call->reply, 409, "The stand has already moved on.");
    else
        stand_skip(stand);
}

void orders_remove(const Call *call) {
    if (!stand_remove(call->site->world.stand, id_in(call)))
        reply_refuse(call->reply, 409, GONE);
}

// A change that waits in memory is in force, but a crash would undo it.
static void admit_if_unsaved(const Call *call) {
    Store *store = call->site->world.store;
    if (!store_is_saved(store))
        reply_unsaved(call->reply, store_warning(store));
}

static bool overrule(const Call *call, Visitor *visitor, Name name) {
    if (stand_name_is_taken(call->site->world.stand, &name, visitor->id)) {
        reply_refuse(call->reply, 400, "Another visitor has that name.");
        return false;
    }
    visitor->named_by_operator = true;
    renaming_overrule(&call->site->world, visitor, name);
    return true;
}

void orders_rename(const Call *call) {
    Name name;
    Visitor *visitor = stand_visitor(call->site->world.stand, id_in(call));
    uint32_t revision = store_revision(call->site->world.store);
    if (!name_in(call, &name))
        return;
    if (!visitor)
        reply_refuse(call->reply, 409, GONE);
    else if (overrule(call, visitor, name) && revision != store_revision(call->site->world.store))
        admit_if_unsaved(call);
}

void orders_house(const Call *call) {
    bool house = node_boolean(node_get(call->body, "house"), true);
    uint32_t id = id_in(call);
    if (!node_ok(call->body) || id == STAND_DESK)
        reply_refuse(call->reply, 400, "Give a phone's id, and true or false.");
    else if (!stand_set_house(call->site->world.stand, id, house))
        reply_refuse(call->reply, 409, GONE);
}

void orders_rename_score(const Call *call) {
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
    if (!stand_name_is_taken(world->stand, &old, 0))
        renaming_replace(world, old, name);
    if (store_rename(world->store, score.id, name.text, &error))
        admit_if_unsaved(call);
    else
        reply_refuse(call->reply, 409, "%s", error.text);
}

void orders_delete_score(const Call *call) {
    Error error;
    if (!store_delete(call->site->world.store, id_in(call), &error)) {
        reply_refuse(call->reply, 409, "%s", error.text);
        return;
    }
    log_line("operator: deleted score %u", id_in(call));
    admit_if_unsaved(call);
}

void orders_close(const Call *call) {
    log_line("operator: closing the stand");
    call->site->told_to_quit = true;
}
