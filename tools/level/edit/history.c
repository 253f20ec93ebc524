#include "edit/history.h"

#include <string.h>

static char *copy_of(const char *text, size_t size) {
    return memcpy(memory_zeroed(size + 1, 1), text, size);
}

History history_begin(const char *text) {
    return (History){.text = copy_of(text, strlen(text))};
}

static void forget_undone(History *history) {
    while (history->steps.count > history->done) {
        HistoryStep *step = &history->steps.items[--history->steps.count];
        free(step->removed);
        free(step->added);
    }
}

void history_destroy(History *history) {
    history->done = 0;
    forget_undone(history);
    LIST_FREE(history->steps);
    free(history->text);
}

static void exchange(History *history, size_t at, const char *old, const char *new) {
    size_t old_size = strlen(old), new_size = strlen(new),
           rest = strlen(history->text) - at - old_size + 1;
    char *text = memory_zeroed(at + new_size + rest, 1);
    memcpy(text, history->text, at);
    memcpy(text + at, new, new_size + 1);
    memcpy(text + at + new_size, history->text + at + old_size, rest);
    free(history->text);
    history->text = text;
}

bool history_undo(History *history) {
    if (history->done == 0)
        return false;
    const HistoryStep *step = &history->steps.items[--history->done];
    exchange(history, step->at, step->added, step->removed);
    return true;
}

bool history_redo(History *history) {
    if (history->done == history->steps.count)
        return false;
    const HistoryStep *step = &history->steps.items[history->done++];
    exchange(history, step->at, step->removed, step->added);
    return true;
}

bool history_record(History *history, const char *text, bool amends) {
    if (strcmp(history->text, text) == 0)
        return false;
    if (amends)
        history_undo(history);
    forget_undone(history);
    const char *old = history->text;
    size_t at = 0, old_end = strlen(old), new_end = strlen(text);
    while (at < old_end && old[at] == text[at])
        at++;
    for (; old_end > at && new_end > at && old[old_end - 1] == text[new_end - 1]; old_end--)
        new_end--;
    if (old_end > at || new_end > at)
        LIST_PUSH(history->steps, (HistoryStep){at, copy_of(old + at, old_end - at),
                                                copy_of(text + at, new_end - at)});
    history_redo(history);
    return true;
}
