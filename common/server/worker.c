#include "server/worker.h"

#include <signal.h>
#include <string.h>

bool worker_start(Worker *worker, void *(*run)(void *context), void *context, Error *error) {
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    int cause = pthread_create(&worker->thread, NULL, run, context);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    worker->started = cause == 0;
    return worker->started ||
           error_set(error, "cannot start a thread (%s): close other programs", strerror(cause));
}

void worker_join(Worker *worker) {
    if (worker->started)
        pthread_join(worker->thread, NULL);
    worker->started = false;
}
