#include "platform/disk.h"

#include "platform/internal.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <unistd.h>

int system_errno_of(int libuv_error) {
    return -libuv_error;
}

bool system_is_root(void) {
    return geteuid() == 0;
}

bool system_allocate(int file, int64_t size) {
#ifdef __APPLE__
    fstore_t room = {F_ALLOCATEALL, F_PEOFPOSMODE, 0, size - lseek(file, 0, SEEK_END), 0};
    return fcntl(file, F_PREALLOCATE, &room) == 0;
#else
    errno = posix_fallocate(file, 0, size);
    return errno == 0;
#endif
}

int64_t disk_most_file_bytes(void) {
    struct rlimit limit;
    bool is_limited = getrlimit(RLIMIT_FSIZE, &limit) == 0 && limit.rlim_cur < INT64_MAX;
    return is_limited ? (int64_t)limit.rlim_cur : INT64_MAX;
}

bool disk_lock(DiskLock *lock, const char *path) {
    disk_unlock(lock);
    int file = open(path, O_RDONLY);
    *lock = (DiskLock){file, file >= 0 && flock(file, LOCK_EX | LOCK_NB) == 0};
    bool is_anothers = file >= 0 && !lock->is_held && errno == EWOULDBLOCK;
    if (file >= 0 && !lock->is_held)
        close(file);
    return !is_anothers;
}

void disk_unlock(DiskLock *lock) {
    if (lock->is_held)
        close((int)lock->handle);
    lock->is_held = false;
}
