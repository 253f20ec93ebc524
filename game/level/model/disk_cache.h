// Slow work on the models of --props, kept on the disk for the next start. An entry serves only the
// programs that made it, and any that is missing or spoilt is simply worked out again.
#pragma once

#include "core/file.h"

#include <stdint.h>

// Names what is made of the entry `key` with these settings. A key of 0 is never kept or found, and
// nor is what is made of it.
uint64_t disk_cache_key(uint64_t key, const void *settings, size_t size);

// No bytes: there is none. The caller frees them.
FileData disk_cache_find(uint64_t key);
// The same, for an entry of one size.
bool disk_cache_find_value(uint64_t key, void *value, size_t size);
void disk_cache_keep(uint64_t key, const void *bytes, size_t size);
// Removes the oldest entries, where they take too much room.
void disk_cache_trim(void);
