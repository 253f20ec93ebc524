// Runs korokoro-import on one file. Whatever becomes of that process, this one carries on.
#pragma once

#include "level/model/model_file.h"
#include "platform/paths.h"

Path importer_program(void);

// `option` and its `value` may be NULL. The file starts zeroed; close it even where this fails.
bool importer_read(ModelFile *file, const char *path, const char *option, const char *value,
                   Error *error);
// The same through the disk cache, which sets the file's `cache_key`.
bool importer_read_cached(ModelFile *file, const char *path, const char *option, const char *value,
                          Error *error);
