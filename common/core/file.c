#include "core/file.h"

#include "core/memory.h"
#include "platform/clock.h"
#include "platform/disk.h"
#include "platform/paths.h"

#include <errno.h>
#include <string.h>

bool file_exists(const char *path) {
    DiskEntryType type = disk_entry(path).type;
    return type != DISK_NOTHING && type != DISK_FOLDER;
}

bool file_is_regular(const char *path) {
    return disk_entry(path).type == DISK_FILE;
}

bool file_is_folder(const char *path) {
    return disk_entry(path).type == DISK_FOLDER;
}

bool file_read(const char *path, int limit_mib, FileData *data, Error *error) {
    *data = (FileData){0};
    FILE *file = fopen(path, "rb");
    if (!file)
        return error_set(error, "%s: cannot open it (%s): check the path", path, strerror(errno));

    // Read in growing steps, since a pipe has no size to ask for.
    size_t limit = (size_t)limit_mib << 20, capacity = 0, size = 0;
    char *bytes = NULL;
    do {
        capacity = capacity ? capacity * 2 : 1 << 16;
        capacity = capacity > limit ? limit + 1 : capacity;
        bytes = memory_resize(bytes, capacity + 1, 1);
        size += fread(bytes + size, 1, capacity - size, file);
    } while (size == capacity && size <= limit);
    int cause = ferror(file) ? errno : 0;
    fclose(file);

    if (cause || size > limit) {
        free(bytes);
        if (cause)
            return error_set(error, "%s: cannot read it (%s): name a readable file", path,
                             strerror(cause));
        return error_set(error, "%s: over the limit of %d MiB: make it smaller", path, limit_mib);
    }
    bytes[size] = '\0';
    *data = (FileData){bytes, size};
    return true;
}

static bool cannot_write(const char *path, Error *error) {
    return error_set(error, "%s: cannot write it (%s): choose a writable place with free space",
                     path, strerror(errno));
}

FILE *file_create(const char *path, Error *error) {
    FILE *file = fopen(path, "wb");
    if (!file)
        cannot_write(path, error);
    return file;
}

static bool is_same_entry(const char *a, const char *b, DiskEntryType type) {
    DiskEntry first = disk_entry(a), second = disk_entry(b);
    return first.type == type && first.device == second.device && first.number == second.number;
}

bool file_outputs_differ(const char *a, const char *b, Error *error) {
    if (!a || !b)
        return true;
    bool same = file_exists(a) ? is_same_entry(a, b, DISK_FILE)
                               : strcmp(paths_name(a), paths_name(b)) == 0 &&
                                     is_same_entry(paths_beside(a, ".").text,
                                                   paths_beside(b, ".").text, DISK_FOLDER);
    return !same || error_set(error, "%s: two outputs would go to this file: give each its own", b);
}

bool file_spares(const char *output, const char *input, Error *error) {
    return !output || !input || !is_same_entry(input, output, DISK_FILE) ||
           error_set(error, "%s: this file is being read, and would be lost: write to another",
                     output);
}

bool file_finish(FILE *file, const char *path, Error *error) {
    if (!file)
        return true;
    bool failed = ferror(file);
    return (fclose(file) == 0 && !failed) || cannot_write(path, error);
}

bool file_write(const char *path, const void *bytes, size_t size, Error *error) {
    FILE *file = file_create(path, error);
    if (!file)
        return false;
    fwrite(bytes, 1, size, file);
    return file_finish(file, path, error);
}

bool file_replace(const char *path, const void *bytes, size_t size, Error *error) {
    return disk_replace(path, bytes, size) || cannot_write(path, error);
}

bool file_make_folder(const char *path, Error *error) {
    return disk_make_folder(path) || cannot_write(path, error);
}

bool file_claim_folder(const char *path, Error *error) {
    enum { TRIES = 20 }; // a game that has just been killed takes a moment to let go
    static DiskLock lock;
    disk_make_folder(path);
    for (int i = 0; i < TRIES; i++, clock_sleep(0.1)) {
        if (disk_lock(&lock, path))
            return true;
    }
    return error_set(error,
                     "%s: another Korokoro is using this data folder: close that game, or "
                     "pass another --data-dir",
                     path);
}
