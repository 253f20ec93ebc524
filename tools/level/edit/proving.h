// Runs korokoro-level check on each version of the edited level, and tune when it is asked for.
// They are other processes, at the lowest priority, so that an edit can stop them at once.
#pragma once

#include "core/subprocess.h"
#include "edit/editing.h"

// Starts zeroed.
typedef struct {
    Subprocess checker, tuner;
    bool has_begun;
    int revision;    // that is being checked, or has been
    Document report; // the last, as check --json writes it; its root is NULL before the first
    bool is_current; // it is of the text as it is
    int tuned_revision;
    Error unused;
} Proving;

// Call it often. `file` holds the text as it is, or is NULL while none does. Returns whether there
// is a new report.
bool proving_follow(Proving *proving, const Editing *editing, const char *file);
Node proving_report(Proving *proving);

bool proving_start_tuning(Proving *proving, const Editing *editing, const char *file,
                          double seconds, Error *error);
// Once it has finished, sets the level's growth, says what came of it, and returns true.
bool proving_follow_tuning(Proving *proving, Editing *editing, Error *outcome);

void proving_destroy(Proving *proving);
