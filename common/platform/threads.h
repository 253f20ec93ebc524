// Threads and locks. Both start zeroed.
#pragma once

#include <stdatomic.h>
#include <stdbool.h>

typedef struct {
    struct SystemThread *system; // NULL while none runs
    atomic_bool stopping;        // for the owner to set and the thread to heed
} Thread;

// The thread takes no signals, so Ctrl-C reaches the main one. After a failure, errno says why.
bool thread_start(Thread *thread, void (*run)(void *context), void *context);
// Accepts a thread that never started.
void thread_join(Thread *thread);
// Leaves the thread to end by itself.
void thread_detach(Thread *thread);

typedef struct {
    _Atomic(struct SystemLock *) system; // made at the first use
} Lock;

void lock_take(Lock *lock);
void lock_release(Lock *lock);
// Releases the lock until lock_wake is called, and takes it again. It may also return for no
// reason.
void lock_wait(Lock *lock);
void lock_wake(Lock *lock);
void lock_destroy(Lock *lock);
