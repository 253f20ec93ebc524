// The collection book: every kind that a shipped level has, smallest first, then any others found.
#pragma once

#include "level/level.h"
#include "play/lobby/save_file.h"

enum { COLLECTION_PAGE_SIZE = 20, COLLECTION_NO_PICTURE = -1 };

typedef struct {
    int kind;        // in the book's `kinds`, or COLLECTION_NO_PICTURE
    Collected found; // its count is 0 until it is
} CollectionEntry;

// Starts zeroed.
typedef struct {
    Level *kinds; // every shipped one; NULL until it is opened, or where they cannot be read
    LIST(CollectionEntry) entries;
    int found_count;
} Collection;

void collection_open(Collection *collection, const SaveFile *save_file);
void collection_destroy(Collection *collection);

int collection_page_count(const Collection *collection);
