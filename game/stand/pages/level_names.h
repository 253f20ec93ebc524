// The levels that an operator can choose, by key and by name, without loading them.
#pragma once

#include "level/user_levels.h"

typedef struct {
    char *key, *name; // "room", "The living room". The key of one's own is its path
} LevelName;

// Starts zeroed.
typedef struct {
    LIST(LevelName) list; // the shipped ones, the tour, and then those of the data folder
    int shipped_count;
    UserLevels own;
    DiskEntry own_folder; // as it was at the last look
} LevelNames;

// It reads the data folder's again only where one has been added, removed or saved.
void level_names_refresh(LevelNames *names, const char *data_folder);
void level_names_destroy(LevelNames *names);

// NULL where no level has that key.
const char *level_names_find(const LevelNames *names, const char *key);
