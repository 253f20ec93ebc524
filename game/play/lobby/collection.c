#include "play/lobby/collection.h"

#include "core/log.h"
#include "play/lobby/lobby.h"

#include <string.h>

static int kind_called(const Level *level, const char *id) {
    for (int i = 0; level && i < level->kinds.count; i++) {
        if (strcmp(level->kinds.items[i].id, id) == 0)
            return i;
    }
    return COLLECTION_NO_PICTURE;
}

static void note_placed(Collection *collection, const Level *level) {
    bool *used = memory_zeroed((size_t)level->kinds.count, sizeof *used);
    LIST_EACH (prop, level->props)
        used[prop->kind] = true;
    LIST_EACH (scatter, level->scatters)
        used[scatter->kind] = true;
    for (int i = 0; i < level->kinds.count; i++) {
        int kind = used[i] && !level->kinds.items[i].power
                       ? kind_called(collection->kinds, level->kinds.items[i].id)
                       : COLLECTION_NO_PICTURE;
        if (kind != COLLECTION_NO_PICTURE)
            collection->is_placed[kind] = true;
    }
    free(used);
}

static void read_kinds(Collection *collection) {
    Error error;
    collection->kinds = level_load_shipped_kinds(&error);
    if (!collection->kinds) {
        log_warning("%s", error.text);
        return;
    }
    collection->is_placed =
        memory_zeroed((size_t)collection->kinds->kinds.count, sizeof *collection->is_placed);
    for (int i = 0; i < SHIPPED_LEVEL_COUNT; i++) {
        Level *level = level_load(SHIPPED_LEVELS[i].key, &error);
        if (level)
            note_placed(collection, level);
        level_destroy(level);
    }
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
    if (!collection->kinds)
        read_kinds(collection);
    collection->entries.count = 0;
    collection->found_count = save_file->collection.count;
    for (int kind = 0; collection->kinds && kind < collection->kinds->kinds.count; kind++) {
        const Collected *found =
            save_file_collected(save_file, collection->kinds->kinds.items[kind].id);
        if (found || collection->is_placed[kind])
            insert_by_size(collection, (CollectionEntry){kind, found ? *found : (Collected){0}});
    }
    LIST_EACH (found, save_file->collection) {
        if (kind_called(collection->kinds, found->id) == COLLECTION_NO_PICTURE)
            LIST_PUSH(collection->entries, (CollectionEntry){COLLECTION_NO_PICTURE, *found});
    }
}

void collection_destroy(Collection *collection) {
    level_destroy(collection->kinds);
    free(collection->is_placed);
    LIST_FREE(collection->entries);
}

int collection_page_count(const Collection *collection) {
    return collection->entries.count
               ? (collection->entries.count + COLLECTION_PAGE_SIZE - 1) / COLLECTION_PAGE_SIZE
               : 1;
}
