// The files that assimp opens. It gets none but through here.
#pragma once

#include "core/file.h"

#include <assimp/cfileio.h>

// Serves `model` under `name`, and anything else as files_read_named does.
struct aiFileIO served_files(const char *name, FileData model);
// Why assimp did not get the first file that it went without; NULL where it had all.
const char *served_first_lack(void);
