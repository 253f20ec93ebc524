// Another program, run in the background at the lowest priority. Only errand_destroy waits for it.
#pragma once

#include "base/error.h"
#include "base/memory.h"

#include <sys/types.h>

// Starts zeroed.
typedef struct {
    pid_t pid; // 0 while nothing runs
    int pipe;
    LIST(char) output; // standard output and error; ends with a NUL once it is over
    LIST(pid_t) dying;
} Errand;

// No shell reads `argv`, and the program inherits no socket or file.
bool errand_start(Errand *errand, const char *const *argv, Error *error);

// Call it often. Takes what has been printed, and returns true once, when the program is over.
bool errand_poll(Errand *errand);

// Kills it and its children, if it runs.
void errand_stop(Errand *errand);
void errand_destroy(Errand *errand);
