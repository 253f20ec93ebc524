// Files and folders, with errors that name the path and the remedy.
#pragma once

#include "core/error.h"

#include <stddef.h>
#include <stdio.h>

typedef struct {
    char *bytes; // followed by a NUL; the caller frees it
    size_t size;
} FileData;

bool file_exists(const char *path);

// Not a pipe or a device, which could make a reader wait for ever. For paths that come from files.
bool file_is_regular(const char *path);
bool file_is_folder(const char *path);

// Refuses a file of more than `limit_mib` without reading it all.
bool file_read(const char *path, int limit_mib, FileData *data, Error *error);

FILE *file_create(const char *path, Error *error);

// Fails where writing `output` would destroy `input`. Either may be NULL.
bool file_spares(const char *output, const char *input, Error *error);

// Fails where the two paths would be written as one file. Either may be NULL.
bool file_outputs_differ(const char *a, const char *b, Error *error);

// Closes a file from file_create, and reports any write that failed. Accepts NULL.
bool file_finish(FILE *file, const char *path, Error *error);

bool file_write(const char *path, const void *bytes, size_t size, Error *error);

// For what must last: the file is private (0600) and on the disk when this returns. A kill or a
// full disk leaves the old content or the new, never a part.
bool file_replace(const char *path, const void *bytes, size_t size, Error *error);

// Makes the folder this process's until it ends, as two games would write over
// each other's files. Fails only where another process has it.
bool file_claim_folder(const char *path, Error *error);
// Makes the folder and any missing parents.
bool file_make_folder(const char *path, Error *error);
