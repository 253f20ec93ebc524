#include "home/book.h"

#include "base/log.h"
#include "home/home.h"

#include <string.h>

static int kind_called(const Level *level, const char *id) {
    for (int i = 0; level && i < level->kinds.count; i++) {
        if (strcmp(level->kinds.items[i].id, id) == 0)
            return i;
    }
    return BOOK_NO_PICTURE;
}

static void note_placed(Book *book, const Level *level) {
    bool *used = memory_zeroed((size_t)level->kinds.count, sizeof *used);
    LIST_EACH (prop, level->props)
        used[prop->kind] = true;
    LIST_EACH (scatter, level->scatters)
        used[scatter->kind] = true;
    for (int i = 0; i < level->kinds.count; i++) {
        int kind = used[i] ? kind_called(book->kinds, level->kinds.items[i].id) : BOOK_NO_PICTURE;
        if (kind != BOOK_NO_PICTURE)
            book->is_placed[kind] = true;
    }
    free(used);
}

static void read_kinds(Book *book) {
    Error error;
    book->kinds = level_load_shipped_kinds(&error);
    if (!book->kinds) {
        log_warning("%s", error.text);
        return;
    }
    book->is_placed = memory_zeroed((size_t)book->kinds->kinds.count, sizeof *book->is_placed);
    for (int i = 0; i < HOME_LEVEL_COUNT; i++) {
        Level *level = level_load(HOME_LEVELS[i].key, &error);
        if (level)
            note_placed(book, level);
        level_destroy(level);
    }
}

static void insert_by_size(Book *book, BookEntry entry) {
    const Kind *kinds = book->kinds->kinds.items;
    LIST_PUSH(book->entries, entry);
    BookEntry *place = &book->entries.items[book->entries.count - 1];
    for (; place > book->entries.items &&
           kinds[place[-1].kind].volume_m3 > kinds[entry.kind].volume_m3;
         place--)
        *place = place[-1];
    *place = entry;
}

void book_open(Book *book, const Keepsakes *keepsakes) {
    if (!book->kinds)
        read_kinds(book);
    book->entries.count = 0;
    book->found_count = keepsakes->collection.count;
    for (int kind = 0; book->kinds && kind < book->kinds->kinds.count; kind++) {
        const Collected *found = keepsakes_collected(keepsakes, book->kinds->kinds.items[kind].id);
        if (found || book->is_placed[kind])
            insert_by_size(book, (BookEntry){kind, found ? *found : (Collected){0}});
    }
    LIST_EACH (found, keepsakes->collection) {
        if (kind_called(book->kinds, found->id) == BOOK_NO_PICTURE)
            LIST_PUSH(book->entries, (BookEntry){BOOK_NO_PICTURE, *found});
    }
}

void book_destroy(Book *book) {
    level_destroy(book->kinds);
    free(book->is_placed);
    LIST_FREE(book->entries);
}

int book_page_count(const Book *book) {
    return book->entries.count ? (book->entries.count + BOOK_PAGE_SIZE - 1) / BOOK_PAGE_SIZE : 1;
}
