// INI files as people write them. docs/settings.md has the rules.
#pragma once

#include "core/error.h"
#include "core/memory.h"

enum { INI_FILE_FORMAT = 1, INI_FILE_LIMIT_MIB = 1 };

typedef struct {
    const char *section, *key; // in small letters, with hyphens between words and none before
    const char *value;         // UTF-8, without its quotes or comment; NULL for a key by itself
    int line;
} IniEntry;

typedef LIST(IniEntry) IniEntries;

// Checks the `format` key, if there is one, and leaves it out. The texts are put in `arena`. The
// caller frees the list, after a failure too.
bool ini_file_read(const char *path, Arena *arena, IniEntries *entries, Error *error);
// The same for text from text_read; `path` only names it.
bool ini_file_parse(const char *path, const char *text, Arena *arena, IniEntries *entries,
                    Error *error);
