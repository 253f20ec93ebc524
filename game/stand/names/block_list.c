#include "stand/names/block_list.h"

#include "core/hash.h"
#include "core/log.h"
#include "core/memory.h"
#include "core/saved_file.h"
#include "core/text.h"
#include "platform/paths.h"
#include "stand/names/folding.h"

#include "platform/disk.h"
#include "platform/libc.h"
#include <string.h>
#include <utf8proc.h>

enum { FORMAT = 1, LIMIT_MIB = 1 };

typedef LIST(Word) WordList;

typedef struct {
    Arena arena;
    const char *text;
    WordList blocked, allowed;
} Entries;

struct BlockList {
    Path path;
    DiskEntry stamp;
    Entries entries;
    uint32_t revision;
    bool file_is_unread; // so it is not ours to overwrite
    Error warning;
};

static void entries_destroy(Entries *entries) {
    arena_destroy(&entries->arena);
    LIST_FREE(entries->blocked);
    LIST_FREE(entries->allowed);
}

// One of: word, *word, word*, *word*, !word. Other punctuation, such as quotes, means nothing.
static void add_entry(Entries *entries, const Sign *signs, int count) {
    int32_t points[READING_MOST_SIGNS];
    Word word = {0};
    bool allows = false;
    for (const Sign *sign = signs; sign < signs + count; sign++) {
        if (sign->is_letter || sign->is_digit ||
            utf8proc_category(sign->point) == UTF8PROC_CATEGORY_SO) {
            points[word.count++] = sign->point;
            word.open_end = false;
        } else if (sign->point == '*') {
            *(word.count ? &word.open_end : &word.open_start) = true;
        } else if (sign->point == '!' && !word.count) {
            allows = true;
        } else if (word.count && sign->mimics[0] && (sign->point == '$' || sign->point == '@')) {
            points[word.count++] = sign->mimics[0];
        }
    }
    if (!word.count)
        return;
    word.points = arena_copy(&entries->arena, points, word.count, sizeof *points);
    WordList *words = allows ? &entries->allowed : &entries->blocked;
    LIST_PUSH(*words, word);
}

static bool add_line(Entries *entries, char *line, const char *place, Error *error) {
    line[strcspn(line, "#")] = '\0';
    char *wide_comment = strstr(line, "＃");
    if (wide_comment)
        *wide_comment = '\0';
    const char *start = line + strspn(line, " \t\""), *equals = strchr(line, '=');
    if (equals && strncasecmp(start, "format", 6) == 0)
        return strtol(equals + 1, NULL, 10) == FORMAT ||
               error_set(error,
                         "%s: this Korokoro reads block lists of format %d: update it, or "
                         "move the file away",
                         place, FORMAT);
    if (!text_is_utf8(line))
        return error_set(error, "%s: this is not UTF-8: save the list as UTF-8", place);
    char *rest = NULL;
    for (char *cell = *start == ';' ? NULL : strtok_r(line, ",;\t", &rest); cell;
         cell = strtok_r(NULL, ",;\t", &rest)) {
        FoldedText reading;
        if (!reading_of(cell, &reading))
            return error_set(error, "%s: longer than any name: put one word on each line", place);
        int first = 0;
        for (int i = 0; i <= reading.count; i++) {
            if (i == reading.count || reading.signs[i].point == ',' ||
                reading.signs[i].point == L'、') {
                add_entry(entries, reading.signs + first, i - first);
                first = i + 1;
            }
        }
    }
    return true;
}

// Leaves the list as it was where the text has a fault.
static bool take_text(BlockList *list, const char *text, const char *path, Error *error) {
    Entries entries = {0};
    char *copy = arena_text(&entries.arena, text);
    text_tidy(copy);
    entries.text = copy;
    char *rest = arena_text(&entries.arena, copy);
    for (int number = 1; rest; number++) {
        char place[512];
        snprintf(place, sizeof place, "%.480s:%d", path, number);
        if (!add_line(&entries, strsep(&rest, "\n"), place, error)) {
            entries_destroy(&entries);
            return false;
        }
    }
    // Comments may be in any encoding, but the text that is handed on may not.
    for (char *at = copy; *at;) {
        int32_t point;
        utf8proc_ssize_t size =
            utf8proc_iterate((uint8_t *)at, (utf8proc_ssize_t)strnlen(at, 4), &point);
        if (size < 0)
            *at = '?';
        at += size < 0 ? 1 : size;
    }
    entries_destroy(&list->entries);
    list->entries = entries;
    list->revision = (uint32_t)hash_bytes(HASH_START, entries.text, strlen(entries.text));
    return true;
}

static bool take_file(BlockList *list, const char *path, Error *error) {
    if (!file_is_regular(path))
        return error_set(error, "%s: no such file", path);
    FileData file;
    bool taken =
        text_read(path, LIMIT_MIB, &file, error) && take_text(list, file.bytes, path, error);
    free(file.bytes);
    return taken;
}

static void save(BlockList *list) {
    saves_write(list->path.text, list->entries.text, strlen(list->entries.text), &(Error){""});
    list->stamp = disk_entry(list->path.text);
}

// A file that is gone changes nothing: some editors save by taking it away for a moment.
static void refresh(BlockList *list) {
    DiskEntry stamp = disk_entry(list->path.text);
    if (memcmp(&stamp, &list->stamp, sizeof stamp) == 0)
        return;
    list->stamp = stamp;
    Error error;
    list->file_is_unread = stamp.type && !take_file(list, list->path.text, &error);
    if (!list->file_is_unread)
        return;
    error_set(&list->warning, "%s; until then names are checked against the last good list",
              error.text);
    log_warning("%s", list->warning.text);
}

BlockList *block_list_open(const char *data_folder) {
    BlockList *list = memory_zeroed(1, sizeof *list);
    list->path = paths_format("%s/block-list.txt", data_folder);
    list->entries.text = "";
    Error error;
    bool has_shipped = take_file(list, paths_shared("assets/block-list.txt").text, &error);
    if (!has_shipped)
        log_warning("%s: install Korokoro again", error.text);
    refresh(list);
    if (has_shipped && !list->stamp.type)
        save(list);
    return list;
}

void block_list_close(BlockList *list) {
    if (!list)
        return;
    entries_destroy(&list->entries);
    free(list);
}

static bool is_excused(const Entries *entries, const FoldedText *reading, int start, int end) {
    LIST_EACH (word, entries->allowed) {
        for (int i = 0; i <= start; i++) {
            if (reading_match(reading, i, *word) >= end)
                return true;
        }
    }
    return false;
}

static bool is_blocked(const Entries *entries, const char *text) {
    FoldedText reading;
    if (!reading_of(text, &reading))
        return true;
    LIST_EACH (word, entries->blocked) {
        for (int start = 0; start < reading.count; start++) {
            int end = reading_match(&reading, start, *word);
            if (end && !is_excused(entries, &reading, start, end))
                return true;
        }
    }
    return false;
}

WireNameVerdict block_list_judge(BlockList *list, const char *typed, Name *name) {
    Name tidy;
    WireNameVerdict verdict = names_tidy(typed, &tidy);
    if (verdict != WIRE_NAME_FINE)
        return verdict;
    refresh(list);
    if (is_blocked(&list->entries, tidy.text))
        return WIRE_NAME_BLOCKED;
    *name = tidy;
    return WIRE_NAME_FINE;
}

bool block_list_blocks(const BlockList *list, const char *name) {
    return is_blocked(&list->entries, name);
}

uint32_t block_list_revision(const BlockList *list) {
    return list->revision;
}

const char *block_list_text(BlockList *list) {
    refresh(list);
    return list->entries.text;
}

const char *block_list_warning(BlockList *list) {
    refresh(list);
    return list->file_is_unread ? list->warning.text : NULL;
}

bool block_list_replace(BlockList *list, const char *text, Error *error) {
    if (strlen(text) > (size_t)LIMIT_MIB << 20)
        return error_set(error, "the block list is over the limit of %d MiB: make it shorter",
                         LIMIT_MIB);
    Arena copy = {0};
    text = arena_text(&copy, text); // it may be the list's own, which a refresh frees
    refresh(list);
    bool taken = list->file_is_unread ? error_set(error, "%s", list->warning.text)
                                      : take_text(list, text, "the block list", error);
    arena_destroy(&copy);
    if (taken)
        save(list);
    return taken;
}

bool block_list_is_saved(const BlockList *list, Error *error) {
    return !saves_have_failed(list->path.text, error);
}
