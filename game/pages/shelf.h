// Answers kept until the scores change, so that a hall full of phones asks the database once.
#pragma once

#include "base/file.h"

#include <stdint.h>

enum { SHELF_SLOTS = 32, SHELF_KEY_SIZE = 640 };

typedef struct {
    char key[SHELF_KEY_SIZE];
    uint32_t revision;
    uint64_t last_use;
    FileData body;
} ShelfSlot;

// Starts zeroed.
typedef struct {
    ShelfSlot slots[SHELF_SLOTS];
    uint64_t uses;
} Shelf;

void shelf_destroy(Shelf *shelf);

// NULL unless it was put there at this revision.
const FileData *shelf_find(Shelf *shelf, const char *key, uint32_t revision);

// Copies the body, in place of the one that was used longest ago.
void shelf_put(Shelf *shelf, const char *key, uint32_t revision, FileData body);
