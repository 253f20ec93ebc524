// Files and folders, where stdio is not enough. After a failure, errno says why.
#pragma once

#include "platform/paths.h"

#include <stddef.h>
#include <stdint.h>

typedef enum { DISK_NOTHING, DISK_FILE, DISK_FOLDER, DISK_OTHER } DiskEntryType;

// All zeros where there is nothing. It has no padding, so two can be compared or hashed as bytes.
typedef struct {
    int64_t type;            // a DiskEntryType
    uint64_t device, number; // together they tell it from any other
    int64_t size;
    int64_t modified_ns, changed_ns; // its content; its content, name or rights
} DiskEntry;

DiskEntry disk_entry(const char *path);
// The same, but a link is not followed, and is DISK_OTHER.
DiskEntry disk_entry_itself(const char *path);
bool disk_is_writable(const char *path);

// A folder's names in byte order, so that no result depends on the machine's language.
typedef struct {
    char **names;
    int count;
} FolderListing;

// Hidden names, which start with a dot, are left out. Free the listing even where this fails.
bool disk_list(const char *folder, FolderListing *listing);
void disk_list_free(FolderListing *listing);

// Makes any missing parents too.
bool disk_make_folder(const char *path);
// A new folder whose name starts with `prefix`.
bool disk_make_temporary_folder(const char *prefix, Path *folder);
// Replaces any file at `to`.
bool disk_rename(const char *from, const char *to);
// Removes a file, or a folder with all that it holds. Links are not followed.
void disk_remove(const char *path);
// Lets only its owner read it. Files made by the functions below start so.
void disk_make_private(const char *path);

// The bytes are on the disk when this returns. A kill or a full disk leaves the old content or the
// new, never a part.
bool disk_replace(const char *path, const void *bytes, size_t size);
// The same for a person's own file, which keeps its rights and any symbolic link to it.
bool disk_save(const char *path, const void *bytes, size_t size);
// Never waits on a pipe, and follows no link.
bool disk_append(const char *path, const void *bytes, size_t size);
// Gives a file this size, and really takes the room for it.
bool disk_reserve(const char *path, int64_t size);

// A huge number where the file system does not say.
int64_t disk_free_bytes(const char *folder);
// The largest file that this process may write.
int64_t disk_most_file_bytes(void);

// Starts zeroed. It lasts until the process has ended, and any child that shares its memory: a
// game that outlives its supervisor by a moment still has its data folder.
typedef struct {
    intptr_t handle;
    bool is_held;
} DiskLock;

// Locks a file or a folder, even on a full or read-only disk. Fails only where another has it.
bool disk_lock(DiskLock *lock, const char *path);
void disk_unlock(DiskLock *lock);
