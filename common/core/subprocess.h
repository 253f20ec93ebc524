// Another program, run in the background at the lowest priority. Only subprocess_destroy waits for
// it.
#pragma once

#include "core/error.h"
#include "core/memory.h"
#include "platform/process.h"

// Starts zeroed.
typedef struct {
    Process process; // its id is 0 while nothing runs

    LIST(char) output; // standard output and error; ends with a NUL once it is over
    LIST(Process) dying;
} Subprocess;

// No shell reads `argv`, and the program inherits no socket or file.
bool subprocess_start(Subprocess *subprocess, const char *const *argv, Error *error);

// Call it often. Takes what has been printed, and returns true once, when the program is over.
bool subprocess_poll(Subprocess *subprocess);

// Once it is over. Warnings come before a program's answer or its error, so that is the last.
const char *subprocess_last_line(Subprocess *subprocess);

// Kills it and its children, if it runs.
void subprocess_stop(Subprocess *subprocess);
void subprocess_destroy(Subprocess *subprocess);
