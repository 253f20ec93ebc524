#include "play/lobby/collection.h"

#include "core/log.h"

#include <string.h>

static int kind_called(const Level *level, const char *id) {
    for (int i = 0; level && i < level->kinds.count; i++) {
        if (strcmp(level->kinds.items[i].id, id) == 0)
            return i;
    }
    return COLLECTION_NO_PICTURE;
}

// No shipped level has these as props. Loading the levels to find that out would take a second.
static const char *const NEVER_PROPS[] = {
    "armchair",   "atlas",     "bookcase",     "bumper",     "coffee-table", "cooker",
    "cupboard",   "desk-lamp", "fireplace",    "floor-lamp", "fridge",       "globe",
    "houseboat",  "laptop",    "seesaw-stand", "sofa",       "stone-circle", "stop-sign",
    "television", "toll-gate", "toy-shelves",  "trampoline", "window-seat"};

static bool can_be_found(const Kind *kind) {
    bool can = !kind->power && !kind->feature.role;
    for (int i = 0; i < COUNT_OF(NEVER_PROPS) && can; i++)
        can = strcmp(kind->id, NEVER_PROPS[i]) != 0;
    return can;
}

static void insert_by_size(Collection *collection, CollectionEntry entry) {
    const Kind *kinds = collection->kinds->kinds.items;
    LIST_PUSH(collection->entries, entry);
    CollectionEntry *place = &collection->entries.items[collection->entries.count - 1];
    for (; place > collection->entries.items &&
           kinds[place[-1].kind].volume_m3 > kinds[entry.kind].volume_m3;
         place--)
        *place = place[-1];
    *place = entry;
}

void collection_open(Collection *collection, const SaveFile *save_file) {
    Error error;
    if (!collection->kinds && !(collection->kinds = level_load_shipped_kinds(&error)))
        log_warning("%s", error.text);
    collection->entries.count = 0;
    collection->found_count = save_file->collection.count;
    for (int kind = 0; collection->kinds && kind < collection->kinds->kinds.count; kind++) {
        const Collected *found =
            save_file_collected(save_file, collection->kinds->kinds.items[kind].id);
        if (found || can_be_found(&collection->kinds->kinds.items[kind]))
            insert_by_size(collection, (CollectionEntry){kind, found ? *found : (Collected){0}});
    }
    LIST_EACH (found, save_file->collection) {
        if (kind_called(collection->kinds, found->id) == COLLECTION_NO_PICTURE)
            LIST_PUSH(collection->entries, (CollectionEntry){COLLECTION_NO_PICTURE, *found});
    }
}

void collection_destroy(Collection *collection) {
    level_destroy(collection->kinds);
    LIST_FREE(collection->entries);
}

int collection_page_count(const Collection *collection) {
    return collection->entries.count
               ? (collection->entries.count + COLLECTION_PAGE_SIZE - 1) / COLLECTION_PAGE_SIZE
               : 1;
}
