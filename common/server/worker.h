// A link thread. It takes no signals: Ctrl-C reaches the main thread, and a write to a connection
// that the phone has closed cannot end the program.
#pragma once

#include "core/error.h"

#include <pthread.h>
#include <stdatomic.h>

// Starts zeroed.
typedef struct {
    pthread_t thread;
    bool started;
    atomic_bool stopping; // the owner sets it, wakes the thread, and joins
} Worker;

bool worker_start(Worker *worker, void *(*run)(void *context), void *context, Error *error);

// Accepts a worker that never started.
void worker_join(Worker *worker);
