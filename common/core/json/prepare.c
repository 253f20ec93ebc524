#include "core/json/prepare.h"

#include "core/memory.h"

#include "core/text.h"
#include "platform/libc.h"
#include <ctype.h>
#include <json.h>
#include <stdint.h>
#include <string.h>

typedef struct {
    const char *text;
    size_t length;
    size_t at; // in the file
} Key;

typedef struct {
    FileData *text;
    const char *path;
    Error *error;
    size_t at;
    LIST(Key) keys; // of every object that is still open
    struct {
        size_t start;
        int first_key, comma_count;
    } open[JSON_MAX_DEPTH];
    int depth, container_count;
    Key last_string;
    Arena unescaped_keys;
} Scan;

int prepare_line_at(const FileData *text, size_t offset) {
    int line = 1;
    for (size_t i = 0; i < offset && i < text->size; i++)
        line += text->bytes[i] == '\n';
    return line;
}

static bool refuse(const Scan *scan, size_t offset, const char *reason) {
    return error_set(scan->error, "%s: line %d: %s", scan->path,
                     prepare_line_at(scan->text, offset), reason);
}

static bool blank_comment(Scan *scan) {
    char *start = scan->text->bytes + scan->at;
    char *end = start[1] == '/' ? start + strcspn(start, "\r\n") : strstr(start + 2, "*/");
    if (!end)
        return refuse(scan, scan->at, "this comment never ends: close it with */");
    end += start[1] == '*' ? 2 : 0;
    for (char *c = start; c < end; c++)
        *c = *c == '\n' || *c == '\r' ? *c : ' ';
    scan->at += (size_t)(end - start);
    return true;
}

// What may follow a backslash. The end of the file is left for the caller to name.
static bool is_escape(const char *c) {
    return *c == 'u' ? strspn(c + 1, "0123456789abcdefABCDEF") >= 4
                     : strchr("\"\\/bfnrt", *c) != NULL;
}

static bool skip_string(Scan *scan) {
    const char *start = scan->text->bytes + scan->at + 1, *c = start;
    for (; *c != '"'; c += c[0] == '\\' && c[1] ? 2 : 1) {
        if (c[0] == '\\' && !is_escape(c + 1))
            return refuse(scan, scan->at,
                          "this text has a lone backslash: write a path with /, or double each \\");
        if (!*c || *c == '\n' || *c == '\r')
            return refuse(scan, scan->at, "this text has no closing quote: add one");
        if (strncmp(c, "\\u0000", 6) == 0)
            return refuse(scan, scan->at, "text cannot hold \\u0000: remove it");
    }
    scan->last_string = (Key){start, (size_t)(c - start), scan->at};
    scan->at += scan->last_string.length + 2;
    return true;
}

static bool is_number(const char *word, size_t length) {
    size_t at = word[0] == '-';
    size_t digits = strspn(word + at, "0123456789");
    // json-c clamps a whole number that overflows 64 bits.
    if (digits == 0 || (digits > 18 && at + digits == length))
        return false;
    char *end;
    (void)strtod(word, &end);
    return end == word + length && word[at + 1] != 'x' && word[at + 1] != 'X';
}

// As pasted from a web page.
static bool is_no_break_space(const char *c) {
    return c[0] == '\xc2' && c[1] == '\xa0';
}

static bool skip_word(Scan *scan) {
    const char *word = scan->text->bytes + scan->at;
    if (strncmp(word, "```", 3) == 0)
        return refuse(scan, scan->at, "this is a Markdown code fence: remove the ``` lines");
    size_t length = 1;
    while (!strchr(" \t\r\n,:{}[]\"/", word[length]) && !is_no_break_space(word + length))
        length++;
    bool known = is_number(word, length);
    static const char *const LITERALS[] = {"true", "false", "null"};
    for (int i = 0; i < COUNT_OF(LITERALS); i++)
        known |= length == strlen(LITERALS[i]) && strncasecmp(word, LITERALS[i], length) == 0;
    if (!known) {
        char reason[200];
        snprintf(reason, sizeof reason,
                 "cannot read %.*s: write text in plain \"double quotes\" and numbers like 0.25",
                 (int)(length < 40 ? length : 40), word);
        return refuse(scan, scan->at, reason);
    }
    scan->at += length;
    return true;
}

// "\u00e9" and "é" are the same key to json-c, which would keep the later without a word.
static Key unescaped(Scan *scan, Key key) {
    if (!memchr(key.text, '\\', key.length))
        return key;
    json_tokener *tokener = json_tokener_new();
    json_object *string = json_tokener_parse_ex(tokener, key.text - 1, (int)key.length + 2);
    if (string) {
        key.text = arena_text(&scan->unescaped_keys, json_object_get_string(string));
        key.length = strlen(key.text);
    }
    json_object_put(string);
    json_tokener_free(tokener);
    return key;
}

static int compare_keys(const void *left, const void *right) {
    const Key *a = left, *b = right;
    if (a->length != b->length)
        return a->length < b->length ? -1 : 1;
    return strncasecmp(a->text, b->text, a->length);
}

static bool close_container(Scan *scan) {
    if (scan->depth == 0)
        return refuse(scan, scan->at, "this bracket closes nothing: remove it");
    int first = scan->open[--scan->depth].first_key, count = scan->keys.count - first;
    scan->keys.count = first;
    scan->at++;
    if (count < 2)
        return true;
    Key *keys = scan->keys.items + first;
    qsort(keys, (size_t)count, sizeof *keys, compare_keys);
    for (int i = 1; i < count; i++) {
        if (compare_keys(&keys[i - 1], &keys[i]) != 0)
            continue;
        const Key *later = keys[i].at > keys[i - 1].at ? &keys[i] : &keys[i - 1];
        char reason[160];
        snprintf(reason, sizeof reason, "\"%.*s\" is given twice: keep one",
                 (int)(later->length < 80 ? later->length : 80), later->text);
        return refuse(scan, later->at, reason);
    }
    return true;
}

static bool open_container(Scan *scan) {
    if (scan->depth == JSON_MAX_DEPTH)
        return refuse(scan, scan->at, "nested over the limit of 32 deep: flatten it");
    // json-c takes hundreds of bytes for each, so a file of nothing but {} would fill the memory.
    if (++scan->container_count > JSON_MAX_CONTAINERS)
        return refuse(scan, scan->at, "over the limit of 2,000,000 lists and objects: use fewer");
    scan->open[scan->depth].start = scan->at++;
    scan->open[scan->depth].comma_count = 0;
    scan->open[scan->depth++].first_key = scan->keys.count;
    return true;
}

// Too long a list of props would take a gigabyte to read before the level could count them.
static bool count_item(Scan *scan, char first) {
    if (scan->depth == 0)
        return true;
    int *comma_count = &scan->open[scan->depth - 1].comma_count;
    *comma_count += first == ',';
    return *comma_count < JSON_MAX_ITEMS || strchr(",]}/ \t\r\n", first) ||
           refuse(scan, scan->open[scan->depth - 1].start,
                  "this list is over the limit of 1,000,000 items, such as props: use fewer");
}

static bool scan_token(Scan *scan) {
    char *c = scan->text->bytes + scan->at;
    if (c[0] == '/' && (c[1] == '/' || c[1] == '*'))
        return blank_comment(scan);
    if (*c == '"')
        return skip_string(scan);
    if (*c == '{' || *c == '[')
        return open_container(scan);
    if (*c == '}' || *c == ']')
        return close_container(scan);
    if (is_no_break_space(c))
        c[0] = c[1] = ' ';
    if (*c == ':' && scan->last_string.text) {
        LIST_PUSH(scan->keys, unescaped(scan, scan->last_string));
        scan->last_string.text = NULL;
    }
    if (*c != ':' && *c != ',' && !isspace((unsigned char)*c))
        return skip_word(scan);
    scan->at++;
    return true;
}

bool prepare_json(FileData *text, const char *path, Error *error) {
    Scan scan = {.text = text, .path = path, .error = error};
    size_t good_size = text_utf8_size(text->bytes);
    bool ok = good_size == text->size ||
              refuse(&scan, good_size, "this is not UTF-8 text: save the file as UTF-8");
    while (ok && scan.at < text->size)
        ok = count_item(&scan, text->bytes[scan.at]) && scan_token(&scan);
    if (ok && scan.depth > 0)
        ok = refuse(&scan, scan.open[scan.depth - 1].start,
                    "this bracket is never closed: close it, or check that the file is whole");
    LIST_FREE(scan.keys);
    arena_destroy(&scan.unescaped_keys);
    return ok;
}
