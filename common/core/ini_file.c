// An INI library would cut a long path short, end a password at a semicolon even in quotes, and
// join an indented line to the one above.
#include "core/ini_file.h"

#include "core/text.h"
#include "platform/libc.h"

#include <ctype.h>
#include <string.h>

typedef struct {
    const char *path, *section;
    int line_number;
    Arena *arena;
    IniEntries *entries;
    Error *error;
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

// `value` is NULL for a key by itself.
static bool take_entry(IniReader *reader, const char *key, char *value) {
    IniEntry entry = {reader->section, tidy_name(reader->arena, key), NULL, reader->line_number};
    if (value && !read_value(reader, value, &entry.value))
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

static bool take_line(IniReader *reader, char *line) {
    if (!*line || is_comment(line))
        return true;
    char *closing = *line == '[' ? strchr(line, ']') : NULL;
    if (closing) {
        *closing = '\0';
        reader->section = tidy_name(reader->arena, line + 1);
        return true;
    }
    // One word by itself is a key, as a flag is on the command line.
    char *after_word = skip(line + strcspn(line, " \t=:[;#"), SPACES);
    bool is_bare = !*after_word || is_comment(after_word);
    char *end = is_bare ? after_word : strpbrk(line, "=:");
    if (!end || *line == '[')
        return refuse(reader, "write KEY = VALUE or [SECTION], or start a comment with #");
    *end = '\0';
    return take_entry(reader, line, is_bare ? NULL : end + 1);
}

bool ini_file_parse(const char *path, const char *text, Arena *arena, IniEntries *entries,
                    Error *error) {
    IniReader reader = {path, "", .arena = arena, .entries = entries, .error = error};
    for (char *rest = arena_text(arena, text); rest;) {
        reader.line_number++;
        if (!take_line(&reader, skip(strsep(&rest, "\n"), SPACES)))
            return false;
    }
    return true;
}

bool ini_file_read(const char *path, Arena *arena, IniEntries *entries, Error *error) {
    FileData file = {0};
    bool fine = text_read(path, INI_FILE_LIMIT_MIB, &file, error) &&
                ini_file_parse(path, file.bytes, arena, entries, error);
    free(file.bytes);
    return fine;
}
