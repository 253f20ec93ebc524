// For the importer, which has GLib on other systems.
#pragma once

#include <stddef.h>

// The caller frees the bytes. Text that is not base64 gives few or none.
char *base64_decode(const char *text, size_t *size);
