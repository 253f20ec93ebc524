// The project's own programs, run beside the benchmark on loopback.
#pragma once

#include "core/error.h"
#include "platform/paths.h"
#include "platform/process.h"

#include <stdio.h>

#define CHILD_ADDRESS "127.0.0.1"
#define CHILD_CODE "BENCH"

// Starts zeroed.
typedef struct {
    Process process;
    int port; // where it is a host
} Child;

// A temporary data folder.
bool child_make_folder(Path *folder, Error *error);

// `arguments` begins with the program's name and ends with NULL.
bool child_start(Child *child, const char *const *arguments, Error *error);

// Runs it to its end, with its output dropped. Fails unless its exit status is 0.
bool child_run(const char *const *arguments, Error *error);

// Starts the game or the mock on a free port, and waits until it listens.
bool child_start_host(Child *child, const char *const *arguments, const char *data_folder,
                      Error *error);

// Asks it to quit, and waits for the end. Accepts a child that never started.
void child_stop(Child *child);
