// The files that a program keeps for itself. One that cannot be written is tried again each second
// by a thread of its own, and once more at exit, unless someone else has changed it meanwhile. Call
// these from any thread.
#pragma once

#include "core/error.h"
#include "core/json/node.h"

#include <stddef.h>

// As file_replace, and it makes the folder. After a failure the bytes are kept for the next try.
bool saves_write(const char *path, const void *bytes, size_t size, Error *error);
// Leaves even the first try to that thread, for a caller that must not wait for the disk.
void saves_write_later(const char *path, const void *bytes, size_t size);
// Deletes the file, and any bytes that wait for it.
void saves_remove(const char *path);
// Tries all that wait, on the calling thread.
void saves_try_now(void);
// Whether a file waits after a failure, and why: that file, or with NULL any.
bool saves_have_failed(const char *path, Error *error);

typedef enum {
    SAVED_READ,
    SAVED_MISSING,    // there was none, or it was damaged and has been set aside
    SAVED_LEFT_ALONE, // it is from a later version, or cannot be moved: write nothing to it
} SavedFileState;

// Opens a JSON file that the program saved, and has `read` take its values. A file that is not read
// gets a warning, which is also left in `warning`.
SavedFileState saves_load(const char *path, int format, bool (*read)(void *context, Node root),
                          void *context, Error *warning);
