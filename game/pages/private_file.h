// Files that only their owner can read.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// Replaces the file whole or not at all. On failure, errno says why.
bool private_file_write(const char *path, const void *bytes, size_t size);
