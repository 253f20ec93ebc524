// Allocation that never returns NULL, and a growable list. Every input has a size limit, so running
// out of memory is not a case that callers can mend: it ends the program with one line.
#pragma once

#include <stddef.h>
#include <stdlib.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

void *memory_zeroed(size_t count, size_t size) __attribute__((returns_nonnull));
void *memory_resize(void *block, size_t count, size_t size) __attribute__((returns_nonnull));

// For a library, which may not end its host: the calling thread calls this first when it runs out,
// and it does not return. NULL removes it.
void memory_on_exhaustion(void (*escape)(void));

// Returns `items`, moved if need be, with room for `needed` of them.
void *memory_reserve(void *items, int *capacity, int needed, size_t size)
    __attribute__((returns_nonnull));

// A list starts zeroed. Setting `count` to 0 empties it and keeps its memory.
#define LIST(Type)                                                                                 \
    struct {                                                                                       \
        __typeof__(Type) *items;                                                                   \
        int count, capacity;                                                                       \
    }
#define LIST_RESERVE(list, needed)                                                                 \
    ((list).items = memory_reserve((list).items, &(list).capacity, (needed), sizeof *(list).items))
#define LIST_PUSH(list, ...)                                                                       \
    (LIST_RESERVE(list, (list).count + 1), (list).items[(list).count] = (__VA_ARGS__),             \
     (void)(list).count++)
#define LIST_EACH(item, list)                                                                      \
    for (__typeof__((list).items + 0)(item) = (list).items;                                        \
         (item) && (item) < (list).items + (list).count; (item)++)
#define LIST_FREE(list)                                                                            \
    (free((list).items), (list).items = NULL, (list).count = (list).capacity = 0)

// Memory with one lifetime, such as a level's: many allocations, one release.

typedef struct {
    struct ArenaBlock *newest;
} Arena;

// Zeroed, and aligned for any type.
void *arena_alloc(Arena *arena, size_t count, size_t size) __attribute__((returns_nonnull));
void *arena_copy(Arena *arena, const void *items, size_t count, size_t size);
char *arena_text(Arena *arena, const char *text);
void arena_destroy(Arena *arena);
