// The operator's changes to the stand's settings and the block list.
#include "stand/pages/answers.h"

#include <string.h>

// The options that the page may set.
static const struct {
    const char *name;
    size_t most_bytes;
} SETTINGS[] = {{"level", 255},     {"round-seconds", 32},  {"stick-ratio", 32},
                {"growth", 32},     {"result-seconds", 32}, {"volume", 32},
                {"wifi-name", 32},  {"wifi-password", 64},  {"party-from", 32},
                {"party-mode", 32}, {"drawings", 32}};

const char *operator_settings_level(const Call *call) {
    const char *level = call->site->world.rules->level;
    return level ? level : call->moment->level->path;
}

// NULL takes a change back.
static const char *value_of(Node setting) {
    if (!node_present(setting))
        return NULL;
    return node_is_text(setting) ? node_text(setting, "") : node_json(setting);
}

static bool is_allowed(Node setting, void *context) {
    const Call *call = context;
    const char *value = value_of(setting);
    for (int i = 0; i < COUNT_OF(SETTINGS); i++) {
        if (strcmp(setting.key, SETTINGS[i].name) != 0)
            continue;
        if (value && strlen(value) > SETTINGS[i].most_bytes)
            reply_refuse(call->reply, 400, "%s has at most %zu bytes.", setting.key,
                         SETTINGS[i].most_bytes);
        else if (value && strcmp(setting.key, "level") == 0 &&
                 !level_names_find(&call->site->levels, value))
            reply_refuse(call->reply, 400,
                         "Choose a level from the list, or the one given at start.");
        return call->reply->status == 200;
    }
    reply_refuse(call->reply, 400, "\"%s\" is not a setting of this page.", setting.key);
    return false;
}

typedef struct {
    Override items[COUNT_OF(SETTINGS)];
    int count;
} Changes;

static bool gather(Node setting, void *context) {
    Changes *changes = context;
    changes->items[changes->count++] = (Override){setting.key, value_of(setting)};
    return changes->count < COUNT_OF(changes->items);
}

void operator_settings_set(const Call *call) {
    node_each_member(call->body, is_allowed, (void *)call);
    if (call->reply->status != 200)
        return;
    Changes changes = {0};
    node_each_member(call->body, gather, &changes);
    Error error;
    if (!overrides_make(call->site->world.overrides, changes.items, changes.count, &error))
        reply_refuse(call->reply, 400, "%s", error.text);
    else if (!overrides_are_saved(call->site->world.overrides, &error))
        reply_unsaved(call->reply, error.text);
}

void operator_settings_check(const Call *call) {
    const StandSettings *rules = call->site->world.rules;
    Node body = call->body;
    Question question = {
        .plan = call->site->world.plan,
        .level = paths_format("%s", operator_settings_level(call)),
        .stick_ratio =
            node_number(node_get(body, "stick-ratio"), (Range){0, 1}, rules->stick_ratio),
        .growth = node_number(node_get(body, "growth"), (Range){0, 1000}, rules->growth),
        .round_seconds =
            node_number(node_get(body, "round-seconds"), (Range){0, 3600}, rules->round_seconds)};
    if (node_ok(body))
        verdict_ask(&call->site->verdict, &question, call->moment->now_s);
    else
        reply_refuse(call->reply, 400, "%s", body.document->error->text);
}

void operator_settings_block_list(const Call *call) {
    BlockList *list = call->site->world.block_list;
    if (block_list_warning(list)) {
        reply_refuse(call->reply, 409, "%s", block_list_warning(list));
        return;
    }
    JsonWriter *writer = reply_begin_json(call->reply);
    writer_text(writer, "text", block_list_text(list));
    writer_integer(writer, "revision", block_list_revision(list));
    writer_integer(writer, "most_bytes", ROUTE_MAX_BODY_SIZE);
    writer_end_object(writer);
}

void operator_settings_set_block_list(const Call *call) {
    BlockList *list = call->site->world.block_list;
    const char *text = node_text(node_get(call->body, "text"), NULL),
               *unread = block_list_warning(list);
    double revision = node_number(node_get(call->body, "revision"), (Range){0, UINT32_MAX},
                                  block_list_revision(list));
    Error error;
    if (!text)
        reply_refuse(call->reply, 400, "Send the list as \"text\".");
    else if (unread)
        reply_refuse(call->reply, 409, "%s", unread);
    else if (revision != block_list_revision(list))
        reply_refuse(call->reply, 409, "The list has just been changed elsewhere. Save it again.");
    else if (!block_list_replace(list, text, &error))
        reply_refuse(call->reply, 400, "%s", error.text);
    else if (!block_list_is_saved(list, &error))
        reply_unsaved(call->reply, error.text);
}
