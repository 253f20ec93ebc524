#include "edit/editing.h"

#include "core/log.h"
#include "platform/clock.h"

#include <stdarg.h>
#include <string.h>

static const double BUILD_POLL_S = 0.002;

Node editing_root(Editing *editing) {
    editing->document.failed = !editing->document.root;
    return node_root(&editing->document);
}

// A base's thing is known by its number, which a new build changes.
static void find_again(Editing *editing, Item *item, vec3s at) {
    const Things *things = &editing->things;
    for (int i = 0; i < things->list.count; i++) {
        const Thing *thing = &things->list.items[(item->index + i) % things->list.count];
        if (thing->item.list == SOURCE_BASE && thing_is_shown(thing) &&
            glms_vec3_eqv(thing->placement.pose.position, at)) {
            *item = thing->item;
            return;
        }
    }
    item->index = NO_ENTRY;
}

static bool update_things(Editing *editing, Error *error) {
    vec3s *places = memory_zeroed((size_t)editing->selection.count + 1, sizeof *places);
    for (int i = 0; i < editing->selection.count; i++) {
        Item item = editing->selection.items[i];
        if (item.list == SOURCE_BASE)
            places[i] = editing->things.list.items[item.index].placement.pose.position;
    }
    log_hush(true);
    bool is_placed = things_update(&editing->things, editing->build, editing_root(editing),
                                   &editing->shipped, &editing->palette, error);
    log_hush(false);
    int kept = 0;
    for (int i = 0; i < editing->selection.count; i++) {
        Item item = editing->selection.items[i];
        if (item.list == SOURCE_BASE)
            find_again(editing, &item, places[i]);
        if (item.list == SOURCE_BASE
                ? item.index != NO_ENTRY
                : item.list == SOURCE_BALL || node_present(editing_node(editing, item)))
            editing->selection.items[kept++] = item;
    }
    editing->selection.count = kept;
    free(places);
    editing_mark_selection(editing);
    return is_placed;
}

static bool parse(Editing *editing, const char *text, Error *error) {
    document_close(&editing->document);
    bool parsed = document_parse(&editing->document, editing->file.path.text, text, error);
    editing->document.error = &editing->unused;
    return parsed;
}

// Brings all else to the history's text.
static void follow_history(Editing *editing) {
    json_text_load(&editing->json, editing->history.text, "", &editing->unused);
    parse(editing, editing->history.text, &editing->unused);
    update_things(editing, &editing->unused);
}

static void ask_for_build(Editing *editing) {
    build_thread_ask(&editing->builder, editing->history.text, ++editing->revision);
}

// A file that another program broke still opens, where its draft is whole.
static bool build_first(Editing *editing, Error *error) {
    char *draft = level_file_recover(&editing->file);
    editing->history = history_begin(editing->file.saved);
    bool is_json = draft && json_text_load(&editing->json, draft, "", &editing->unused) &&
                   parse(editing, draft, &editing->unused) && node_is_object(editing_root(editing));
    editing->was_recovered = is_json && history_record(&editing->history, draft, false);
    free(draft);
    editing->build = build_now(editing->file.path.text, editing->history.text, 0);
    if (!editing->build->level && editing->was_recovered) {
        editing->fault = editing->build->fault;
        build_destroy(editing->build);
        editing->build = build_now(editing->file.path.text, editing->file.saved, -1);
    }
    *error = editing->build->fault;
    return editing->build->level;
}

bool editing_open(Editing *editing, const char *name, const char *data_folder, Error *error) {
    *editing = (Editing){0};
    if (!level_file_open(&editing->file, name, data_folder, error) ||
        !palette_open(&editing->palette, error) ||
        !level_open_shipped_kinds(&editing->shipped, error) || !build_first(editing, error))
        return false;
    editing->palette.document.error = &editing->unused;
    LIST_EACH (document, editing->shipped)
        (*document)->error = &editing->unused;
    follow_history(editing);
    return build_thread_start(&editing->builder, editing->file.path.text, error);
}

void editing_close(Editing *editing) {
    build_thread_stop(&editing->builder);
    things_destroy(&editing->things);
    build_destroy(editing->build);
    level_close_shipped_kinds(&editing->shipped);
    palette_close(&editing->palette);
    document_close(&editing->document);
    json_text_destroy(&editing->json);
    history_destroy(&editing->history);
    level_file_close(&editing->file);
    LIST_FREE(editing->selection);
}

bool editing_follow_builds(Editing *editing) {
    Build *build = build_thread_take(&editing->builder), *old = editing->build;
    if (!build)
        return false;
    editing->tried_revision = build->revision;
    editing->fault = build->level ? (Error){""} : build->fault;
    if (!build->level) {
        build_destroy(build);
        return false;
    }
    editing->build = build;
    update_things(editing, &editing->unused);
    build_thread_discard(&editing->builder, old);
    return true;
}

void editing_await_build(Editing *editing) {
    while (editing->tried_revision != editing->revision) {
        clock_sleep(BUILD_POLL_S);
        editing_follow_builds(editing);
    }
}

bool editing_refuse(Editing *editing, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(editing->refusal.text, sizeof editing->refusal.text, format, arguments);
    va_end(arguments);
    follow_history(editing);
    return false;
}

const char *editing_reason(const Editing *editing, const Error *fault) {
    size_t length = strlen(editing->file.path.text);
    const char *place = strncmp(fault->text, editing->file.path.text, length) == 0
                            ? strstr(fault->text + length + 1, ": ")
                            : NULL;
    return strstr(fault->text, "on_ground finds nothing") ? "Some of that would be off the ground"
           : place                                        ? place + 2
                                                          : fault->text;
}

bool editing_commit(Editing *editing, bool amends) {
    const char *text = editing->json.bytes.items;
    Error fault;
    if (editing->json.bytes.count > DOCUMENT_LIMIT_MIB << 20)
        return editing_refuse(editing, "The file would be over the limit of 16 MiB");
    if (!parse(editing, text, &fault))
        return editing_refuse(editing, "%s", fault.text);
    // Where the ground is still to be built, or the level was already broken, only a build can say.
    bool is_judged = !editing->things.awaits_ground && !*editing->fault.text;
    if (!update_things(editing, &fault) && is_judged)
        return editing_refuse(editing, "%s", editing_reason(editing, &fault));
    if (history_record(&editing->history, text, amends))
        ask_for_build(editing);
    return true;
}

static bool step(Editing *editing, bool (*take)(History *history)) {
    if (!take(&editing->history))
        return false;
    editing->selection.count = 0;
    follow_history(editing);
    ask_for_build(editing);
    return true;
}

bool editing_undo(Editing *editing) {
    return step(editing, history_undo);
}

bool editing_redo(Editing *editing) {
    return step(editing, history_redo);
}

bool editing_replace_text(Editing *editing, const char *text) {
    if (!history_record(&editing->history, text, false))
        return false;
    editing->selection.count = 0;
    follow_history(editing);
    ask_for_build(editing);
    return true;
}

bool editing_is_saved(const Editing *editing) {
    return strcmp(editing->history.text, editing->file.saved) == 0;
}

typedef struct {
    int left;
    Node found;
} MemberSearch;

static bool count_down(Node member, void *context) {
    MemberSearch *search = context;
    search->found = search->left == 0 ? member : search->found;
    return search->left-- > 0;
}

Node editing_node(Editing *editing, Item item) {
    Node list = node_get(editing_root(editing), build_list_key(item.list));
    if (item.list != SOURCE_PATHS)
        return item.list == SOURCE_BALL ? list : node_at(list, item.index);
    MemberSearch search = {item.index, {.document = list.document}};
    node_each_member(list, count_down, &search);
    return search.found;
}

int editing_entry(const Editing *editing, Item item) {
    const JsonText *json = &editing->json;
    int list = json_text_member(json, json_text_root(json), build_list_key(item.list));
    return item.list == SOURCE_BALL ? list : json_text_item(json, list, item.index);
}

int editing_list(Editing *editing, SourceList list) {
    return json_text_ensure(&editing->json, json_text_root(&editing->json), build_list_key(list),
                            list == SOURCE_PATHS || list == SOURCE_BALL ? "{}" : "[]");
}

Item editing_append(Editing *editing, SourceList list, const char *entry) {
    return (Item){list, json_text_append(&editing->json, editing_list(editing, list), entry)};
}

bool editing_set(Editing *editing, const char *section, const char *key, const char *value) {
    JsonText *json = &editing->json;
    int object = json_text_root(json);
    if (section)
        object = value ? json_text_ensure(json, object, section, "{}")
                       : json_text_member(json, object, section);
    json_text_set(json, object, key, value);
    return editing_commit(editing, false);
}

float editing_ball_m(const Editing *editing) {
    return (float)editing->build->level->ball.diameter_m;
}

LengthStyle editing_style(const Editing *editing) {
    return (LengthStyle){editing->build->level->scale, fmin(0.001, editing_ball_m(editing) / 200)};
}

vec3s editing_point(const Editing *editing, Node point) {
    return glms_vec3_scale(fields_vector(point, FIELD_POSITION, V3_ZERO),
                           (float)editing->build->level->scale);
}
