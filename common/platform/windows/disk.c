#include "platform/disk.h"

#include "platform/internal.h"
#include "platform/windows/win32.h"

#include <ctype.h>

bool system_is_root(void) {
    return false;
}

// Setting a file's length takes the room there.
bool system_allocate(int file, int64_t size) {
    (void)file, (void)size;
    return true;
}

int64_t disk_most_file_bytes(void) {
    return INT64_MAX;
}

// A named object, since a file that is held open could not be replaced.
bool disk_lock(DiskLock *lock, const char *path) {
    disk_unlock(lock);
    Path real = paths_resolved(path);
    uint64_t hash = 0;
    for (const char *c = real.text; *c; c++)
        hash = hash * 1099511628211u + (uint64_t)tolower((unsigned char)*c);
    HANDLE mutex = CreateMutexA(
        NULL, FALSE, paths_format("Global\\korokoro-%016llx", (unsigned long long)hash).text);
    bool is_anothers = GetLastError() == (mutex ? ERROR_ALREADY_EXISTS : ERROR_ACCESS_DENIED);
    *lock = (DiskLock){(intptr_t)mutex, mutex != NULL};
    if (is_anothers)
        disk_unlock(lock);
    return !is_anothers;
}

void disk_unlock(DiskLock *lock) {
    if (lock->is_held)
        CloseHandle((HANDLE)lock->handle); // NOLINT(performance-no-int-to-ptr)
    lock->is_held = false;
}
