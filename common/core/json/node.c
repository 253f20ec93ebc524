#include "core/json/node.h"

#include "core/log.h"
#include "core/suggest.h"
#include "platform/libc.h"

#include <json.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { PLACE_SIZE = 256, REASON_SIZE = 600 };

// A label from draft_label, and the way on from what it labels.
typedef struct {
    const char *label;
    char steps[PLACE_SIZE];
} Place;

static void append_step(Place *place, const char *key, int index) {
    size_t used = strlen(place->steps);
    if (key)
        snprintf(place->steps + used, PLACE_SIZE - used, "%s%s", used ? "." : "", key);
    else
        snprintf(place->steps + used, PLACE_SIZE - used, "[%d]", index);
}

static bool is_container(const json_object *value) {
    return json_object_is_type(value, json_type_object) ||
           json_object_is_type(value, json_type_array);
}

const char *node_label(Node node) {
    return is_container(node.value) ? json_object_get_userdata(node.value) : NULL;
}

static void enter(Place *place, json_object *value) {
    const char *label = node_label((Node){.value = value});
    if (label)
        *place = (Place){.label = label};
}

static bool find_place(json_object *from, const json_object *wanted, Place *place);

static bool find_place_in(json_object *value, const char *key, int index, const json_object *wanted,
                          Place *place) {
    if (!is_container(value))
        return false;
    Place inner = *place;
    append_step(&inner, key, index);
    if (!find_place(value, wanted, &inner))
        return false;
    *place = inner;
    return true;
}

// A node's place is searched for only when a message needs it, which keeps nodes small.
static bool find_place(json_object *from, const json_object *wanted, Place *place) {
    enter(place, from);
    if (from == wanted)
        return true;
    if (json_object_is_type(from, json_type_object)) {
        json_object_iter member;
        json_object_object_foreachC(from, member) {
            if (find_place_in(member.val, member.key, 0, wanted, place))
                return true;
        }
    } else if (json_object_is_type(from, json_type_array)) {
        for (size_t i = 0; i < json_object_array_length(from); i++) {
            if (find_place_in(json_object_array_get_idx(from, i), NULL, (int)i, wanted, place))
                return true;
        }
    }
    return false;
}

__attribute__((format(printf, 3, 0))) static void describe(Node node, Error *line,
                                                           const char *format, va_list arguments) {
    Place found = {0}, place = {0};
    if (node.parent && find_place(node.document->root, node.parent, &found)) {
        place = found;
        append_step(&place, node.key, node.index);
        enter(&place, node.value);
    }
    const char *label = place.label ? place.label : "";
    char reason[REASON_SIZE];
    vsnprintf(reason, sizeof reason, format, arguments);
    error_set(line, "%s: %s%s%s%s%s", node.document->path, label, *label ? ": " : "", place.steps,
              *place.steps ? ": " : "", reason);
}

bool node_fail(Node node, const char *format, ...) {
    if (node.document->failed)
        return false;
    node.document->failed = true;
    va_list arguments;
    va_start(arguments, format);
    describe(node, node.document->error, format, arguments);
    va_end(arguments);
    return false;
}

void node_warn(Node node, const char *format, ...) {
    int count = ++node.document->warning_count;
    if (count == DOCUMENT_MOST_WARNINGS + 1)
        log_warning("%s: further warnings are not shown", node.document->path);
    if (count > DOCUMENT_MOST_WARNINGS)
        return;
    Error line;
    va_list arguments;
    va_start(arguments, format);
    describe(node, &line, format, arguments);
    va_end(arguments);
    log_warning("%s", line.text);
}

Node node_root(Document *document) {
    return (Node){.document = document, .value = document->root};
}

bool node_ok(Node node) {
    return !node.document->failed;
}

bool node_present(Node node) {
    return node.value != NULL;
}

bool node_is_list(Node node) {
    return json_object_is_type(node.value, json_type_array);
}

bool node_is_object(Node node) {
    return json_object_is_type(node.value, json_type_object);
}

bool node_is_text(Node node) {
    return json_object_is_type(node.value, json_type_string);
}

bool node_is_number(Node node) {
    return json_object_is_type(node.value, json_type_int) ||
           json_object_is_type(node.value, json_type_double);
}

const char *node_json(Node node) {
    return json_object_to_json_string_ext(node.value,
                                          JSON_C_TO_STRING_PLAIN | JSON_C_TO_STRING_NOSLASHESCAPE);
}

// As spreadsheets and forms write them.
static bool is_quoted_value(Node node) {
    const char *text = node_is_text(node) ? json_object_get_string(node.value) : "";
    return (*text && !text[strspn(text, "-.0123456789")]) || strcasecmp(text, "true") == 0 ||
           strcasecmp(text, "false") == 0;
}

// Whether the node can be read as wanted. Absence is no fault, except inside a list.
static bool expect(Node node, bool matches, const char *wanted) {
    if (!matches && (node_present(node) || (node.parent && !node.key)))
        node_fail(node, "should be %s, not %.60s%s", wanted, node_json(node),
                  is_quoted_value(node) ? ": remove the quotes" : "");
    return matches;
}

static bool find_member(Node object, const char *key, json_object **value) {
    if (!node_is_object(object))
        return false;
    if (json_object_object_get_ex(object.value, key, value))
        return true;
    json_object_iter member;
    json_object_object_foreachC(object.value, member) {
        if (strcasecmp(member.key, key) == 0) {
            *value = member.val;
            return true;
        }
    }
    return false;
}

Node node_get(Node object, const char *key) {
    Node member = {.document = object.document, .parent = object.value, .key = key};
    find_member(object, key, &member.value);
    return member;
}

bool node_has(Node object, const char *key) {
    json_object *value;
    return find_member(object, key, &value);
}

Node node_require(Node object, const char *key, const char *example) {
    Node member = node_get(object, key);
    if (!node_present(member))
        node_fail(object, "\"%s\" is missing: add \"%s\": %s", key, key, example);
    return member;
}

bool node_each_member(Node object, bool (*visit)(Node member, void *context), void *context) {
    if (!expect(object, node_is_object(object), "an object in { }"))
        return node_ok(object);
    json_object_iter member;
    json_object_object_foreachC(object.value, member) {
        if (!visit((Node){object.document, member.val, object.value, member.key, 0}, context))
            return false;
    }
    return node_ok(object);
}

static int word_position(const char *words, const char *word) {
    size_t length = strlen(word);
    for (int position = 0; *words; position++) {
        size_t span = strcspn(words, " ");
        if (span == length && strncasecmp(words, word, length) == 0)
            return position;
        words += span + (words[span] == ' ');
    }
    return -1;
}

static bool warn_if_unknown(Node member, void *context) {
    const char *known = *(const char **)context;
    if (member.document->warning_count > DOCUMENT_MOST_WARNINGS ||
        word_position(known, member.key) >= 0 || strcmp(member.key, "$schema") == 0)
        return true;
    char words[REASON_SIZE], otherwise[REASON_SIZE], *rest;
    snprintf(words, sizeof words, "%s", known);
    snprintf(otherwise, sizeof otherwise, " (known here: %s)", known);
    Suggestion suggestion = {.typed = member.key};
    for (char *word = strtok_r(words, " ", &rest); word; word = strtok_r(NULL, " ", &rest))
        suggest_consider(&suggestion, word);
    node_warn(member, "unknown key, ignored%s", suggest_phrase(&suggestion, otherwise));
    return true;
}

bool node_expect_keys(Node object, const char *known) {
    return node_each_member(object, warn_if_unknown, &known);
}

int node_count(Node list) {
    if (!expect(list, node_is_list(list), "a list in [ ]"))
        return 0;
    return (int)json_object_array_length(list.value);
}

Node node_at(Node list, int index) {
    Node item = {.document = list.document, .parent = list.value, .index = index};
    if (node_is_list(list))
        item.value = json_object_array_get_idx(list.value, (size_t)index);
    return item;
}

double node_number(Node node, Range range, double fallback) {
    if (!expect(node, node_is_number(node), "a number"))
        return fallback;
    double value = json_object_get_double(node.value);
    if (value >= range.min && value <= range.max)
        return value;
    node_fail(node, "%.40s is out of range: use %.10g to %.10g", node_json(node), range.min,
              range.max);
    return fallback;
}

int node_integer(Node node, Range range, int fallback) {
    double value = node_number(node, range, fallback);
    return expect(node, value == floor(value), "a whole number") ? (int)value : fallback;
}

bool node_boolean(Node node, bool fallback) {
    if (!expect(node, json_object_is_type(node.value, json_type_boolean), "true or false"))
        return fallback;
    return json_object_get_boolean(node.value);
}

const char *node_text(Node node, const char *fallback) {
    if (!expect(node, node_is_text(node), "text in quotes"))
        return fallback;
    return json_object_get_string(node.value);
}

// "models\table.glb" is good JSON, with a tab in it.
Path node_path(Node node) {
    static const char ESCAPED[] = "\b\f\n\r\t", LETTERS[] = "bfnrt";
    Path path = {{0}};
    size_t length = 0;
    for (const char *c = node_text(node, ""); *c; c++) {
        if (length + 2 >= sizeof path.text)
            return (Path){{0}};
        const char *escaped = strchr(ESCAPED, *c);
        path.text[length++] = escaped || *c == '\\' ? '/' : *c;
        if (escaped)
            path.text[length++] = LETTERS[escaped - ESCAPED];
    }
    return path;
}

bool node_numbers(Node node, Range range, int count, float *values) {
    if (!node_is_list(node) || node_count(node) != count) {
        char wanted[40];
        snprintf(wanted, sizeof wanted, "a list of %d numbers", count);
        return expect(node, false, wanted);
    }
    for (int i = 0; i < count; i++)
        values[i] = (float)node_number(node_at(node, i), range, values[i]);
    return node_ok(node);
}

int node_choice(Node node, const char *choices, int fallback) {
    const char *text = node_text(node, NULL);
    if (!text)
        return fallback;
    int position = word_position(choices, text);
    if (position < 0)
        node_fail(node, "\"%.60s\" is not known: use one of: %s", text, choices);
    return position < 0 ? fallback : position;
}

bool node_expect_format(Node object, int newest) {
    Node format = node_get(object, "format");
    int version = node_integer(format, (Range){1, 1e9}, 1);
    if (version > newest)
        node_fail(format, "format %d is newer than this program reads (%d): update Korokoro",
                  version, newest);
    return node_ok(object);
}

enum { TIMELINE_FORMAT = 1 };

bool timeline_read(Node timeline, const char *keys,
                   void (*read_entry)(Node entry, double at_s, void *context), void *context) {
    if (node_expect_format(timeline, TIMELINE_FORMAT) && node_has(timeline, "inputs")) {
        node_expect_keys(timeline, "format inputs");
        timeline = node_get(timeline, "inputs");
    }
    if (!node_is_list(timeline))
        return node_fail(timeline, "should be a list of inputs, such as [{\"at\": 0, ...}]");
    double previous_s = 0;
    NODE_EACH (entry, timeline) {
        node_expect_keys(entry, keys);
        Node at = node_require(entry, "at", "0");
        double at_s = node_number(at, (Range){0, 1e7}, previous_s);
        if (at_s < previous_s)
            node_fail(at, "%g comes after %g: put the entries in time order", at_s, previous_s);
        if (node_ok(entry))
            read_entry(entry, at_s, context);
        previous_s = at_s;
    }
    return node_ok(timeline);
}
