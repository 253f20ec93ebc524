// Every file that this process reads.
#pragma once

#include "core/file.h"
#include "platform/paths.h"

// The file that was asked for. Refuses one that cannot be used.
FileData files_read_first(const char *path);
// From here on the process can read only the model's folder, the level's and the shipped assets.
// With no model it can read none of them. Either may be NULL.
void files_confine(const char *model_path, const char *level_folder);
// A file that the model names. Where there is none, `why` says so with the remedy.
bool files_read_named(const char *typed, FileData *data, Path *real, Error *why);

// Text with a byte order mark, in UTF-8 or UTF-16, becomes plain UTF-8.
void files_make_utf8(FileData *data);
