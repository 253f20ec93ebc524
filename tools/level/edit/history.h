// Every version that a text has had, kept as the difference from one to the next.
#pragma once

#include "core/memory.h"

#include <stdbool.h>

typedef struct {
    size_t at;
    char *removed, *added;
} HistoryStep;

typedef struct {
    char *text; // as it is now
    LIST(HistoryStep) steps;
    int done; // the rest can be redone
} History;

History history_begin(const char *text);
void history_destroy(History *history);

// With `amends`, it and the last step are undone as one. Returns whether the text is another.
bool history_record(History *history, const char *text, bool amends);

// Each returns whether there was a step to take.
bool history_undo(History *history);
bool history_redo(History *history);
