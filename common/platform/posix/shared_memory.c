#include "platform/internal.h"
#include "platform/process.h"

#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#ifdef __APPLE__
#include "platform/paths.h"
#include "platform/threads.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>

// macOS has only 4 MB of System V memory, so a child inherits an open object instead.
static size_t size_of(int id) {
    struct stat status = {0};
    fstat(id, &status);
    return (size_t)status.st_size;
}

static void *attach(int id) {
    void *bytes = mmap(NULL, size_of(id), PROT_READ | PROT_WRITE, MAP_SHARED, id, 0);
    return bytes == MAP_FAILED ? NULL : bytes;
}

bool shared_memory_create(SharedMemory *memory, size_t size) {
    static atomic_int count;
    Path name = paths_format("/korokoro-%d-%d", process_own_id(), count++);
    memory->id = shm_open(name.text, O_RDWR | O_CREAT | O_EXCL, 0600);
    shm_unlink(name.text);
    bool is_open = memory->id >= 0 && ftruncate(memory->id, (off_t)size) == 0 &&
                   fcntl(memory->id, F_SETFD, 0) == 0;
    memory->bytes = is_open ? attach(memory->id) : NULL;
    return memory->bytes != NULL;
}

void shared_memory_destroy(SharedMemory *memory) {
    if (memory->bytes) {
        munmap(memory->bytes, size_of(memory->id));
        close(memory->id);
    }
    memory->bytes = NULL;
}

static void watch_parent(void *context) {
    (void)context;
    while (getppid() != 1)
        usleep(100 * 1000);
    raise(SIGKILL);
}

static void end_with_parent(void) {
    static Thread watcher;
    thread_start(&watcher, watch_parent, NULL);
}
#else
#include <sys/prctl.h>
#include <sys/shm.h>

static void *attach(int id) {
    void *bytes = shmat(id, NULL, 0);
    return (intptr_t)bytes == -1 ? NULL : bytes;
}

// System V memory, as a mapped file would fail on a full disk or under a limit on file size.
bool shared_memory_create(SharedMemory *memory, size_t size) {
    memory->id = shmget(IPC_PRIVATE, size, 0600);
    memory->bytes = memory->id < 0 ? NULL : attach(memory->id);
    if (memory->id >= 0)
        shmctl(memory->id, IPC_RMID, NULL); // once nobody has it; children can attach until then
    return memory->bytes != NULL;
}

void shared_memory_destroy(SharedMemory *memory) {
    if (memory->bytes)
        shmdt(memory->bytes);
    memory->bytes = NULL;
}

static void end_with_parent(void) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
}
#endif

void *shared_memory_inherit(void) {
    char *ids = getenv(SHARED_VARIABLE);
    if (!ids)
        return NULL;
    long parent = strtol(ids, &ids, 10);
    void *bytes = attach((int)strtol(ids, NULL, 10));
    unsetenv(SHARED_VARIABLE);
    end_with_parent();
    if (!bytes || getppid() != parent) // the parent has ended already
        raise(SIGKILL);
    return bytes;
}
