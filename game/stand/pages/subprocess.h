// Another program, run in the background at the lowest priority. Only subprocess_destroy waits for
// it.
#pragma once

#include "core/error.h"
#include "core/memory.h"

#include <sys/types.h>

// Starts zeroed.
typedef struct {
    pid_t pid; // 0 while nothing runs
    int pipe;
    LIST(char) output; // standard output and error; ends with a NUL once it is over
    LIST(pid_t) dying;
} Subprocess;

// No shell reads `argv`, and the program inherits no socket or file.
bool subprocess_start(Subprocess *subprocess, const char *const *argv, Error *error);

// Call it often. Takes what has been printed, and returns true once, when the program is over.
bool subprocess_poll(Subprocess *subprocess);

// Kills it and its children, if it runs.
void subprocess_stop(Subprocess *subprocess);
void subprocess_destroy(Subprocess *subprocess);
