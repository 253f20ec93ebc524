#include "platform/threads.h"

#include "platform/internal.h"

#include <errno.h>
#include <stdlib.h>
#include <uv.h>

// The usual stack of a second thread is too small for loading a level on some systems.
enum { STACK_BYTES = 8 << 20 };

struct SystemThread {
    uv_thread_t handle;
    void (*run)(void *context);
    void *context;
};

struct SystemLock {
    uv_mutex_t mutex;
    uv_cond_t condition;
};

static int create(void *context) {
    struct SystemThread *system = context;
    const uv_thread_options_t options = {UV_THREAD_HAS_STACK_SIZE, STACK_BYTES};
    return uv_thread_create_ex(&system->handle, &options, system->run, system->context);
}

bool thread_start(Thread *thread, void (*run)(void *context), void *context) {
    struct SystemThread *system = thread->system = malloc(sizeof *system);
    if (!system)
        return false;
    *system = (struct SystemThread){.run = run, .context = context};
    int result = system_without_signals(create, system);
    if (result == 0)
        return true;
    free(system);
    thread->system = NULL;
    errno = system_errno_of(result);
    return false;
}

void thread_join(Thread *thread) {
    if (thread->system)
        uv_thread_join(&thread->system->handle);
    free(thread->system);
    thread->system = NULL;
}

void thread_detach(Thread *thread) {
    system_detach(&thread->system->handle);
    free(thread->system);
    thread->system = NULL;
}

static void destroy_system_lock(struct SystemLock *system) {
    uv_cond_destroy(&system->condition);
    uv_mutex_destroy(&system->mutex);
    free(system);
}

static struct SystemLock *system_lock(Lock *lock) {
    struct SystemLock *known = lock->system;
    if (known)
        return known;
    struct SystemLock *made = malloc(sizeof *made);
    if (!made || uv_mutex_init(&made->mutex) != 0 || uv_cond_init(&made->condition) != 0)
        abort();
    if (atomic_compare_exchange_strong(&lock->system, &known, made))
        return made;
    destroy_system_lock(made); // another thread was first
    return known;
}

void lock_take(Lock *lock) {
    uv_mutex_lock(&system_lock(lock)->mutex);
}

void lock_release(Lock *lock) {
    uv_mutex_unlock(&system_lock(lock)->mutex);
}

void lock_wait(Lock *lock) {
    uv_cond_wait(&system_lock(lock)->condition, &system_lock(lock)->mutex);
}

void lock_wake(Lock *lock) {
    uv_cond_signal(&system_lock(lock)->condition);
}

void lock_destroy(Lock *lock) {
    struct SystemLock *system = atomic_exchange(&lock->system, NULL);
    if (system)
        destroy_system_lock(system);
}
