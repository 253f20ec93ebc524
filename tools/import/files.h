// Every file that this process reads. assimp gets none but through here.
#pragma once

#include "core/file.h"
#include "platform/paths.h"

#include <assimp/cfileio.h>

// The file that was asked for, whose folder is then allowed too. Refuses one that cannot be used.
FileData files_read_first(const char *path, const char *level_folder);

// A file that the model names. Where there is none, `why` says so with the remedy.
bool files_read_named(const char *typed, FileData *data, Path *real, Error *why);

// Serves `model` under `name`, and anything else as files_read_named does.
struct aiFileIO files_for_assimp(const char *name, FileData model);

// Why assimp did not get the first file that it went without; NULL where it had all.
const char *files_first_lack(void);

void files_skip_byte_order_mark(FileData *data);
