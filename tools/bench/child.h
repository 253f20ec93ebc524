// The project's own programs, run beside the benchmark on loopback.
#pragma once

#include "core/error.h"
#include "core/paths.h"

#include <stdio.h>
#include <sys/types.h>

#define CHILD_ADDRESS "127.0.0.1"
#define CHILD_CODE "BENCH"

// Starts zeroed.
typedef struct {
    pid_t id;
    FILE *output;
    double processor_s; // of all its threads, once it has been stopped
    double peak_mb;     // resident, likewise
    int port;           // where it is a host
} Child;

// A temporary data folder, and its removal with all that it holds.
bool child_make_folder(Path *folder, Error *error);
void child_remove_folder(const Path *folder);

// `arguments` begins with the program's name and ends with NULL.
bool child_start(Child *child, const char *const *arguments, Error *error);

// Starts the game or the mock on a free port, and waits until it listens.
bool child_start_host(Child *child, const char *const *arguments, const char *data_folder,
                      Error *error);

// Without its code and other mapped files, which the kernel brings in as it pleases.
double child_resident_mb(const Child *child);

// Sends the signal and waits for the end. Accepts a child that never started.
void child_stop(Child *child, int signal_number);
