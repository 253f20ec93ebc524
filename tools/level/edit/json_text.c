#include "edit/json_text.h"

#include "core/json/prepare.h"
#include "platform/libc.h"

#include <string.h>

static const char SPACE[] = " \t\r\n", BYTE_ORDER_MARK[] = "\xef\xbb\xbf";

static void splice(JsonText *json, int at, int removed, const char *added) {
    int size = (int)strlen(added), count = json->bytes.count;
    LIST_RESERVE(json->bytes, count + size + 1);
    LIST_RESERVE(json->bare, count + size + 1);
    for (int i = 0; i < 2; i++) {
        char *text = i ? json->bare.items : json->bytes.items;
        text[count] = '\0';
        memmove(text + at + size, text + at + removed, (size_t)(count - at - removed) + 1);
        for (int c = 0; c < size; c++)
            text[at + c] = added[c];
    }
    json->bytes.count = json->bare.count = count - removed + size;
}

bool json_text_load(JsonText *json, const char *text, const char *path, Error *error) {
    splice(json, 0, json->bytes.count, text);
    char *bare = json->bare.items;
    for (char *mark = strstr(bare, BYTE_ORDER_MARK); mark; mark = strstr(mark, BYTE_ORDER_MARK))
        memset(mark, ' ', strlen(BYTE_ORDER_MARK));
    if (json->bare.count > 0 && bare[json->bare.count - 1] == '\x1a')
        bare[json->bare.count - 1] = ' ';
    return prepare_json(&(FileData){bare, (size_t)json->bare.count}, path, error);
}

void json_text_destroy(JsonText *json) {
    LIST_FREE(json->bytes);
    LIST_FREE(json->bare);
}

static int skip(const JsonText *json, int at, const char *skipped) {
    return at + (int)strspn(json->bare.items + at, skipped);
}

static int end_of(const JsonText *json, int value) {
    const char *text = json->bare.items, *c = text + value;
    if (!strchr("\"[{", *c))
        return value + (int)strcspn(c, " \t\r\n,]}");
    for (int depth = 0; *c; c++) {
        for (bool in_text = *c == '"'; in_text && *++c != '"';)
            c += *c == '\\';
        depth += (*c == '[' || *c == '{') - (*c == ']' || *c == '}');
        if (depth == 0)
            break;
    }
    return (int)(c + 1 - text);
}

// An item, or a member with its key.
typedef struct {
    int start, value, end; // `start` is JSON_TEXT_NONE past the last
} JsonChild;

static JsonChild child_after(const JsonText *json, int container, int at) {
    int start = skip(json, at, " \t\r\n,");
    if (strchr("]}", json->bare.items[start]))
        return (JsonChild){JSON_TEXT_NONE, JSON_TEXT_NONE, start};
    int value =
        json->bare.items[container] == '{' ? skip(json, end_of(json, start), " \t\r\n:") : start;
    return (JsonChild){start, value, end_of(json, value)};
}

#define EACH_CHILD(child, json, container)                                                         \
    for (JsonChild(child) = child_after((json), (container), (container) + 1);                     \
         (child).start != JSON_TEXT_NONE; (child) = child_after((json), (container), (child).end))

static bool is_container(const JsonText *json, int value) {
    return value != JSON_TEXT_NONE && strchr("[{", json->bare.items[value]);
}

int json_text_root(const JsonText *json) {
    return skip(json, 0, SPACE);
}

static int find_member(const JsonText *json, int object, const char *key, int *index) {
    size_t length = strlen(key);
    *index = 0;
    if (object == JSON_TEXT_NONE || json->bare.items[object] != '{')
        return JSON_TEXT_NONE;
    EACH_CHILD(child, json, object) {
        const char *name = json->bare.items + child.start + 1;
        if (strncasecmp(name, key, length) == 0 && name[length] == '"')
            return child.value;
        ++*index;
    }
    return JSON_TEXT_NONE;
}

int json_text_member(const JsonText *json, int object, const char *key) {
    return find_member(json, object, key, &(int){0});
}

int json_text_item(const JsonText *json, int container, int index) {
    if (!is_container(json, container))
        return JSON_TEXT_NONE;
    EACH_CHILD(child, json, container) {
        if (index-- == 0)
            return child.value;
    }
    return JSON_TEXT_NONE;
}

char *json_text_copy(const JsonText *json, int value) {
    size_t size = (size_t)(end_of(json, value) - value);
    return memcpy(memory_zeroed(size + 1, 1), json->bare.items + value, size);
}

void json_text_replace(JsonText *json, int old, const char *value) {
    splice(json, old, end_of(json, old) - old, value);
}

static int line_start(const JsonText *json, int at) {
    while (at > 0 && !strchr("\r\n", json->bare.items[at - 1]))
        at--;
    return at;
}

static int indent_of_line(const JsonText *json, int at) {
    return (int)strspn(json->bytes.items + line_start(json, at), " \t");
}

// A line end as the file has them, and the indent of the line that holds `like`.
static int insert_line(JsonText *json, int at, int like) {
    const char *first = strpbrk(json->bytes.items, "\r\n");
    const char *end = !first || *first == '\n' ? "\n" : first[1] == '\n' ? "\r\n" : "\r";
    char line[128];
    int size = snprintf(line, sizeof line, "%s%.*s", end, indent_of_line(json, like) % 100,
                        json->bytes.items + line_start(json, like));
    splice(json, at, 0, line);
    return at + size;
}

// Past a comment that ends the line, unless that goes on to the next.
static int after_remarks(const JsonText *json, int at) {
    int end = skip(json, at, " \t");
    const char *opening = strstr(json->bytes.items + at, "/*");
    bool has_block = opening && opening < json->bytes.items + end;
    return strchr("\r\n", json->bare.items[end]) && !has_block ? end : at;
}

static void add_first(JsonText *json, int container, const char *child, bool takes_a_line) {
    int close = skip(json, container + 1, SPACE);
    bool is_one_line = line_start(json, close) <= container;
    if (!takes_a_line) {
        splice(json, container + 1, 0, child);
        return;
    }
    if (is_one_line)
        insert_line(json, close, container);
    int at = insert_line(json, after_remarks(json, container + 1), container);
    splice(json, at, 0, child);
    splice(json, at, 0, json->bytes.items[line_start(json, container)] == '\t' ? "\t" : "  ");
}

static int add_child(JsonText *json, int container, const char *child, bool takes_a_line) {
    JsonChild last = {JSON_TEXT_NONE, 0, 0};
    int count = 0;
    EACH_CHILD(each, json, container) {
        last = each;
        count++;
    }
    if (count == 0) {
        add_first(json, container, child, takes_a_line);
        return 0;
    }
    int comma = skip(json, last.end, SPACE);
    bool has_comma = json->bare.items[comma] == ',';
    if (!has_comma)
        splice(json, comma = last.end, 0, ",");
    int at = comma + 1;
    if (line_start(json, last.start) > container)
        at = insert_line(json, after_remarks(json, at), last.start);
    else
        splice(json, at++, 0, " ");
    splice(json, at, 0, has_comma ? "," : "");
    splice(json, at, 0, child);
    return count;
}

int json_text_append(JsonText *json, int list, const char *value) {
    return add_child(json, list, value, *value == '{');
}

void json_text_set(JsonText *json, int object, const char *key, const char *value) {
    int index, old = find_member(json, object, key, &index);
    if (old != JSON_TEXT_NONE && value) {
        json_text_replace(json, old, value);
    } else if (old != JSON_TEXT_NONE) {
        json_text_remove(json, object, index);
    } else if (value) {
        size_t size = strlen(key) + strlen(value) + sizeof "\"\": ";
        char *member = memory_zeroed(size, 1);
        snprintf(member, size, "\"%s\": %s", key, value);
        add_child(json, object, member, strchr("[{", *value));
        free(member);
    }
}

int json_text_ensure(JsonText *json, int object, const char *key, const char *empty) {
    if (!is_container(json, json_text_member(json, object, key)))
        json_text_set(json, object, key, empty);
    return json_text_member(json, object, key);
}

// With its line, where nothing else is left on that.
static void cut(JsonText *json, int from, int to) {
    const char *text = json->bytes.items;
    int start = line_start(json, from), end = to + (int)strspn(text + to, " \t");
    if (from == start + indent_of_line(json, from) && text[end] && strchr("\r\n", text[end])) {
        from = start;
        to = end + 1 + (text[end] == '\r' && text[end + 1] == '\n');
    }
    splice(json, from, to - from, "");
}

void json_text_remove(JsonText *json, int container, int index) {
    int previous_end = JSON_TEXT_NONE;
    EACH_CHILD(child, json, container) {
        if (index-- > 0) {
            previous_end = child.end;
            continue;
        }
        int comma = skip(json, child.end, SPACE);
        if (json->bare.items[comma] == ',') {
            splice(json, comma, 1, "");
            cut(json, child.start, child.end + (int)strspn(json->bytes.items + child.end, " "));
            return;
        }
        comma = previous_end == JSON_TEXT_NONE ? JSON_TEXT_NONE : skip(json, previous_end, SPACE);
        bool is_beside = comma != JSON_TEXT_NONE &&
                         comma + 1 + (int)strspn(json->bytes.items + comma + 1, " ") == child.start;
        cut(json, is_beside ? comma + 1 : child.start, child.end);
        if (comma != JSON_TEXT_NONE)
            splice(json, comma, 1, "");
        return;
    }
}
