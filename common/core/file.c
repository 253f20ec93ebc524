#include "core/file.h"

#include "core/clock.h"
#include "core/memory.h"
#include "core/paths.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

bool file_exists(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && !S_ISDIR(status.st_mode);
}

bool file_is_regular(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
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

static bool is_same_entry(const char *a, const char *b, mode_t type) {
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && (first.st_mode & S_IFMT) == type &&
           first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

static const char *name_in_folder(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool file_outputs_differ(const char *a, const char *b, Error *error) {
    if (!a || !b)
        return true;
    bool same = file_exists(a) ? is_same_entry(a, b, S_IFREG)
                               : strcmp(name_in_folder(a), name_in_folder(b)) == 0 &&
                                     is_same_entry(paths_beside(a, ".").text,
                                                   paths_beside(b, ".").text, S_IFDIR);
    return !same || error_set(error, "%s: two outputs would go to this file: give each its own", b);
}

bool file_spares(const char *output, const char *input, Error *error) {
    return !output || !input || !is_same_entry(input, output, S_IFREG) ||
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

static bool write_and_sync(int descriptor, const char *bytes, size_t size) {
    while (size) {
        ssize_t written = write(descriptor, bytes, size);
        if (written < 0 && errno == EINTR)
            continue;
        if (written <= 0)
            return false;
        bytes += written;
        size -= (size_t)written;
    }
    return fsync(descriptor) == 0;
}

bool file_replace(const char *path, const void *bytes, size_t size, Error *error) {
    // Always the same name, so that kills leave one draft and not a heap of them.
    Path draft = paths_format("%s.part", path);
    unlink(draft.text);
    int descriptor = open(draft.text, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (descriptor < 0)
        return cannot_write(path, error);
    bool done = (write_and_sync(descriptor, bytes, size) && rename(draft.text, path) == 0) ||
                cannot_write(path, error);
    close(descriptor);
    if (!done) {
        unlink(draft.text);
        return false;
    }
    // The new name lasts once the folder is synced, which not every file system offers.
    int folder = open(paths_beside(path, ".").text, O_RDONLY | O_CLOEXEC);
    if (folder >= 0) {
        fsync(folder);
        close(folder);
    }
    return true;
}

bool file_make_folder(const char *path, Error *error) {
    Path partial = paths_format("%s/", path);
    for (char *slash = partial.text; (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        if (mkdir(partial.text, 0777) != 0 && errno != EEXIST)
            return cannot_write(path, error);
        *slash = '/';
    }
    struct stat status;
    return stat(partial.text, &status) == 0 || cannot_write(path, error);
}

bool file_claim_folder(const char *path, Error *error) {
    enum { TRIES = 20 }; // a game that has just been killed takes a moment to let go
    file_make_folder(path, error);
    // The folder itself is locked, which works on a full or read-only disk too.
    int folder = open(path, O_RDONLY | O_CLOEXEC);
    for (int i = 0; i < TRIES; i++, clock_sleep(0.1)) {
        if (folder < 0 || flock(folder, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK)
            return true;
    }
    close(folder);
    return error_set(error,
                     "%s: another Korokoro is using this data folder: close that game, or "
                     "pass another --data-dir",
                     path);
}
