#include "pages/shelf.h"

#include "base/memory.h"

#include <string.h>

void shelf_destroy(Shelf *shelf) {
    for (int i = 0; i < SHELF_SLOTS; i++)
        free(shelf->slots[i].body.bytes);
    *shelf = (Shelf){0};
}

const FileData *shelf_find(Shelf *shelf, const char *key, uint32_t revision) {
    for (ShelfSlot *slot = shelf->slots; slot < shelf->slots + SHELF_SLOTS; slot++) {
        if (slot->body.bytes && slot->revision == revision && strcmp(slot->key, key) == 0) {
            slot->last_use = ++shelf->uses;
            return &slot->body;
        }
    }
    return NULL;
}

void shelf_put(Shelf *shelf, const char *key, uint32_t revision, FileData body) {
    ShelfSlot *oldest = shelf->slots;
    for (ShelfSlot *slot = shelf->slots; slot < shelf->slots + SHELF_SLOTS; slot++)
        oldest = slot->last_use < oldest->last_use ? slot : oldest;
    snprintf(oldest->key, sizeof oldest->key, "%s", key);
    oldest->revision = revision;
    oldest->last_use = ++shelf->uses;
    oldest->body = (FileData){memory_resize(oldest->body.bytes, body.size + 1, 1), body.size};
    memcpy(oldest->body.bytes, body.bytes, body.size);
    oldest->body.bytes[body.size] = '\0';
}
