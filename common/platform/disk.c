#include "platform/disk.h"

#include "platform/internal.h"
#include "platform/libc.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <unistd.h>
#include <uv.h>

enum { OWNER_ONLY = 0600 };

// Ends a libuv request, and passes its result on as the C library would.
static int finish(uv_fs_t *request) {
    int result = (int)request->result;
    uv_fs_req_cleanup(request);
    if (result < 0)
        errno = system_errno_of(result);
    return result;
}

// Runs uv_fs_NAME at once.
#define FS(name, ...) (uv_fs_##name(NULL, &request, __VA_ARGS__, NULL), finish(&request))

static int64_t nanoseconds(uv_timespec_t time) {
    return (int64_t)((uint64_t)time.tv_sec * 1000000000 + (uint64_t)time.tv_nsec);
}

static DiskEntry entry_of(const uv_stat_t *status) {
    return (DiskEntry){.type = S_ISREG(status->st_mode)   ? DISK_FILE
                               : S_ISDIR(status->st_mode) ? DISK_FOLDER
                                                          : DISK_OTHER,
                       .device = status->st_dev,
                       .number = status->st_ino,
                       .size = (int64_t)status->st_size,
                       .modified_ns = nanoseconds(status->st_mtim),
                       .changed_ns = nanoseconds(status->st_ctim)};
}

DiskEntry disk_entry(const char *path) {
    uv_fs_t request;
    return FS(stat, path) == 0 ? entry_of(&request.statbuf) : (DiskEntry){0};
}

DiskEntry disk_entry_itself(const char *path) {
    uv_fs_t request;
    return FS(lstat, path) == 0 ? entry_of(&request.statbuf) : (DiskEntry){0};
}

bool disk_is_writable(const char *path) {
    uv_fs_t request;
    return FS(access, path, W_OK) == 0;
}

static int by_bytes(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static bool list(const char *folder, FolderListing *listing, bool with_hidden) {
    uv_fs_t request;
    int count = uv_fs_scandir(NULL, &request, folder, 0, NULL);
    *listing = (FolderListing){.names = calloc(count > 0 ? (size_t)count : 1, sizeof(char *))};
    for (uv_dirent_t entry; listing->names && uv_fs_scandir_next(&request, &entry) == 0;) {
        char *name = with_hidden || entry.name[0] != '.' ? strdup(entry.name) : NULL;
        if (name)
            listing->names[listing->count++] = name;
    }
    if (listing->count)
        qsort(listing->names, (size_t)listing->count, sizeof *listing->names, by_bytes);
    return finish(&request) >= 0;
}

bool disk_list(const char *folder, FolderListing *listing) {
    return list(folder, listing, false);
}

void disk_list_free(FolderListing *listing) {
    for (int i = 0; i < listing->count; i++)
        free(listing->names[i]);
    free(listing->names);
    *listing = (FolderListing){0};
}

bool disk_make_folder(const char *path) {
    uv_fs_t request;
    Path partial = paths_format("%s/", path);
    for (char *slash = partial.text + paths_root_length(partial.text);
         *slash && (slash = strpbrk(slash + 1, PATHS_SEPARATORS));) {
        *slash = '\0';
        if (FS(mkdir, partial.text, 0777) != 0 && errno != EEXIST)
            return false;
        *slash = '/';
    }
    return disk_entry(partial.text).type == DISK_FOLDER;
}

bool disk_make_temporary_folder(const char *prefix, Path *folder) {
    Path parent = {""};
    uv_os_tmpdir(parent.text, &(size_t){sizeof parent.text});
    *folder = paths_format("%s/%sXXXXXX", parent.text, prefix);
    uv_fs_t request;
    if (uv_fs_mkdtemp(NULL, &request, folder->text, NULL) == 0)
        *folder = paths_from_system(request.path);
    return finish(&request) == 0;
}

bool disk_rename(const char *from, const char *to) {
    uv_fs_t request;
    return FS(rename, from, to) == 0;
}

void disk_remove(const char *path) {
    FolderListing listing = {0};
    if (disk_entry_itself(path).type == DISK_FOLDER)
        list(path, &listing, true);
    for (int i = 0; i < listing.count; i++)
        disk_remove(paths_format("%s/%s", path, listing.names[i]).text);
    disk_list_free(&listing);
    uv_fs_t request;
    if (FS(unlink, path) != 0)
        FS(rmdir, path);
}

void disk_make_private(const char *path) {
    uv_fs_t request;
    FS(chmod, path, OWNER_ONLY);
}

// Keeps errno, and passes `succeeded` on.
static bool close_after(int file, bool succeeded) {
    int cause = errno;
    uv_fs_t request;
    if (file >= 0)
        FS(close, file);
    errno = cause;
    return succeeded;
}

static bool write_all(int file, const char *bytes, size_t size) {
    uv_fs_t request;
    while (size) {
        uv_buf_t rest = uv_buf_init((char *)bytes, size < INT_MAX ? (unsigned)size : INT_MAX);
        int written = FS(write, file, &rest, 1, -1);
        if (written <= 0)
            return false;
        bytes += written;
        size -= (size_t)written;
    }
    return true;
}

static bool replace(const char *path, const void *bytes, size_t size, int mode) {
    uv_fs_t request;
    // Always the same name, so that kills leave one draft and not a heap of them.
    Path draft = paths_format("%s.part", path);
    FS(unlink, draft.text);
    int file = FS(open, draft.text, UV_FS_O_WRONLY | UV_FS_O_CREAT | UV_FS_O_EXCL, mode);
    if (!close_after(file, file >= 0 && write_all(file, bytes, size) && FS(fsync, file) == 0) ||
        !disk_rename(draft.text, path)) {
        int cause = errno;
        FS(unlink, draft.text);
        errno = cause;
        return false;
    }
    // The new name lasts once the folder is synced, which not every file system offers.
    int folder = FS(open, paths_beside(path, ".").text, UV_FS_O_RDONLY, 0);
    close_after(folder, folder >= 0 && FS(fsync, folder) == 0);
    return true;
}

bool disk_replace(const char *path, const void *bytes, size_t size) {
    return replace(path, bytes, size, OWNER_ONLY);
}

bool disk_save(const char *path, const void *bytes, size_t size) {
    uv_fs_t request;
    Path real = paths_resolved(path);
    if (FS(stat, real.text) != 0)
        return replace(path, bytes, size, 0666);
    int mode = (int)(request.statbuf.st_mode & 0777);
    return disk_is_writable(real.text) && replace(real.text, bytes, size, mode) &&
           FS(chmod, real.text, mode) == 0;
}

bool disk_append(const char *path, const void *bytes, size_t size) {
    uv_fs_t request;
    int file =
        FS(open, path,
           UV_FS_O_WRONLY | UV_FS_O_APPEND | UV_FS_O_CREAT | UV_FS_O_NONBLOCK | UV_FS_O_NOFOLLOW,
           OWNER_ONLY);
    return close_after(file, file >= 0 && write_all(file, bytes, size));
}

bool disk_reserve(const char *path, int64_t size) {
    uv_fs_t request;
    bool grows = size > disk_entry(path).size;
    int file = FS(open, path, UV_FS_O_WRONLY | UV_FS_O_CREAT, OWNER_ONLY);
    return file >= 0 && close_after(file, (!grows || system_allocate(file, size)) &&
                                              FS(ftruncate, file, size) == 0);
}

int64_t disk_free_bytes(const char *folder) {
    uv_fs_t request;
    uv_statfs_t disk = {0};
    if (uv_fs_statfs(NULL, &request, folder, NULL) == 0)
        disk = *(uv_statfs_t *)request.ptr;
    finish(&request);
    if (!disk.f_blocks)
        return INT64_MAX / 2;
    return (int64_t)((system_is_root() ? disk.f_bfree : disk.f_bavail) * disk.f_bsize);
}
