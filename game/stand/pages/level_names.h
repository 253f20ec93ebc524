// The shipped levels, by key and by name, without loading them.
#pragma once

#include "core/memory.h"

typedef struct {
    char *key, *name; // "room", "The living room"
} LevelName;

typedef LIST(LevelName) LevelNames;

void level_names_read_shipped(LevelNames *names);
void level_names_destroy(LevelNames *names);

// NULL where no level has that key.
const char *level_names_find(const LevelNames *names, const char *key);
