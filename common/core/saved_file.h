// The files that a program keeps for itself. One that cannot be written is tried again each second
// by a thread of its own, and once more at exit, unless someone else has changed it meanwhile. Call
// these from any thread.
#pragma once

#include "core/error.h"

#include <stddef.h>

// As file_replace, and it makes the folder. After a failure the bytes are kept for the next try.
bool saves_write(const char *path, const void *bytes, size_t size, Error *error);
// Leaves even the first try to that thread, for a caller that must not wait for the disk.
void saves_write_later(const char *path, const void *bytes, size_t size);
// Tries all that wait, on the calling thread.
void saves_try_now(void);
// Whether a file waits after a failure, and why: that file, or with NULL any.
bool saves_have_failed(const char *path, Error *error);
