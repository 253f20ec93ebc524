// inih tells comments, sections and keys apart. It is shown only the start of each line, and the
// value is taken from the whole: inih would cut a long path short, end a password at a semicolon
// even in quotes, and join an indented line to the one above.
#include "core/ini_file.h"

#include "core/text.h"

#include <ctype.h>
#include <ini.h>
#include <string.h>

enum { LIMIT_MIB = 1 };

typedef struct {
    const char *path;
    char *rest, *line;
    int line_number;
    Arena *arena;
    IniEntries *entries;
    Error *error;
    int failed_line;
} IniReader;

// With those that come from a web page or a Japanese keyboard.
static const char *const SPACES[] = {" ", "\t", "\f", "\v", "\u00a0", "\u3000", "\u200b", NULL};
static const char *const DASHES[] = {"-", "–", "—", NULL};
// A word processor may curl either end either way.
static const char *const QUOTES[][5] = {{"\""}, {"“", "”", "„", "\""}, {"'"}, {"‘", "’", "‚", "'"}};

// The length of whichever of `signs` the text starts with, or 0.
static size_t starts_with(const char *text, const char *const *signs) {
    for (; *signs; signs++) {
        if (strncmp(text, *signs, strlen(*signs)) == 0)
            return strlen(*signs);
    }
    return 0;
}

static char *skip(char *text, const char *const *signs) {
    for (size_t size; (size = starts_with(text, signs));)
        text += size;
    return text;
}

static bool is_comment(const char *text) {
    return *text == ';' || *text == '#';
}

// Takes off spaces at the end, and a comment that has one before it.
static void trim_end(char *text) {
    for (char *at = text; *at; at++) {
        const char *next = skip(at, SPACES);
        if (next == at)
            continue;
        if (!*next || is_comment(next)) {
            *at = '\0';
            return;
        }
        at += next - at - 1;
    }
}

static char *tidy_name(Arena *arena, const char *typed) {
    char *name = skip(skip(arena_text(arena, typed), SPACES), DASHES);
    trim_end(name);
    for (char *c = name; *c; c++)
        *c = *c == '_' || *c == ' ' ? '-' : (char)tolower((unsigned char)*c);
    return name;
}

static bool refuse(IniReader *reader, const char *reason) {
    reader->failed_line = reader->line_number;
    return error_set(reader->error, "%s:%d: %s", reader->path, reader->line_number, reason);
}

// Cuts at the first of `quotes` that has nothing after it but a comment.
static bool cut_at_closing(char *text, const char *const *quotes) {
    for (char *at = text; *at; at++) {
        size_t size = starts_with(at, quotes);
        const char *next = size ? skip(at + size, SPACES) : NULL;
        if (next && (!*next || is_comment(next))) {
            *at = '\0';
            return true;
        }
    }
    return false;
}

static bool read_value(IniReader *reader, char *text, const char **value) {
    char *start = skip(text, SPACES);
    for (int i = 0; i < COUNT_OF(QUOTES); i++) {
        size_t size = starts_with(start, QUOTES[i]);
        if (size && cut_at_closing(start + size, QUOTES[i])) {
            *value = start + size;
            return true;
        }
    }
    if (starts_with(start, QUOTES[1]) || starts_with(start, QUOTES[3]))
        return refuse(reader, "the quotes are not closed at the end of the value: close them, or "
                              "put the other kind around all of it");
    if (start > text && is_comment(start) && start[1] && !starts_with(start + 1, SPACES))
        return refuse(reader, "this could be a value or a comment: put a value in quotes");
    trim_end(text);
    *value = skip(text, SPACES);
    return true;
}

static int take_entry(void *context, const char *section, const char *key, const char *cut_value) {
    (void)cut_value;
    IniReader *reader = context;
    IniEntry entry = {tidy_name(reader->arena, section), tidy_name(reader->arena, key), NULL,
                      reader->line_number};
    char *separator = strpbrk(reader->line, "=:");
    if (separator && !read_value(reader, arena_text(reader->arena, separator + 1), &entry.value))
        return false;
    if (entry.value && !text_is_utf8(entry.value))
        return refuse(reader, "this is not UTF-8: save the file as UTF-8");
    if (strcmp(entry.key, "format") != 0) {
        LIST_PUSH(*reader->entries, entry);
        return true;
    }
    char *end = NULL;
    double format = strtod(entry.value ? entry.value : "", &end);
    if (format > INI_FILE_FORMAT && !*end)
        return refuse(reader, "this file is in a newer format than 1: update Korokoro");
    return (format == INI_FILE_FORMAT && !*end) || refuse(reader, "format must be 1");
}

static char *next_line(char *buffer, int size, void *context) {
    IniReader *reader = context;
    if (!reader->rest || reader->failed_line)
        return NULL;
    char *line = reader->line = skip(strsep(&reader->rest, "\n"), SPACES);
    reader->line_number++;
    // One word by itself is a key, as a flag is on the command line.
    char *after_word = skip(line + strcspn(line, " \t=:[;#"), SPACES);
    bool is_bare = *line && !is_comment(line) && (!*after_word || is_comment(after_word));
    if (is_bare)
        *after_word = '\0';
    snprintf(buffer, (size_t)size, "%.*s%s", size - 4, line, is_bare ? "=" : "");
    return buffer;
}

bool ini_file_read(const char *path, Arena *arena, IniEntries *entries, Error *error) {
    FileData file;
    if (!text_read(path, LIMIT_MIB, &file, error))
        return false;
    IniReader reader = {path, file.bytes, .arena = arena, .entries = entries, .error = error};
    int bad_line = ini_parse_stream(next_line, &reader, take_entry, &reader);
    free(file.bytes);
    if (bad_line && bad_line != reader.failed_line)
        error_set(error, "%s:%d: write KEY = VALUE or [SECTION], or start a comment with #", path,
                  bad_line);
    return !bad_line;
}
