// A folder of the test program's own, removed when it exits.
#pragma once

#include "platform/paths.h"

#include <stddef.h>

Path scratch_path(const char *name);

// Makes any folders in `name`, and returns the file's path.
Path scratch_write(const char *name, const void *bytes, size_t size);
Path scratch_write_text(const char *name, const char *text);
