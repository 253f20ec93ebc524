#include "core/memory.h"

#include "core/error.h"
#include "core/log.h"

#include <limits.h>
#include <stdint.h>
#include <string.h>

static _Thread_local void (*on_exhaustion)(void);

void memory_on_exhaustion(void (*escape)(void)) {
    on_exhaustion = escape;
}

static void *or_quit(void *block) {
    if (!block && on_exhaustion)
        on_exhaustion();
    if (!block) {
        log_line("out of memory: close other programs, or use a smaller level");
        exit(EXIT_CHECK_FAILED);
    }
    return block;
}

void *memory_zeroed(size_t count, size_t size) {
    return or_quit(calloc(count ? count : 1, size));
}

void *memory_resize(void *block, size_t count, size_t size) {
    return or_quit(count > SIZE_MAX / size ? NULL : realloc(block, count ? count * size : 1));
}

void *memory_reserve(void *items, int *capacity, int needed, size_t size) {
    if (items && needed <= *capacity)
        return items;
    int doubled = *capacity > INT_MAX / 2 ? INT_MAX : *capacity * 2;
    *capacity = needed > doubled ? needed : doubled;
    return memory_resize(items, (size_t)*capacity, size);
}

enum { BLOCK_UNITS = 4096 };

typedef struct ArenaBlock {
    struct ArenaBlock *older;
    size_t used, capacity;
    max_align_t units[];
} ArenaBlock;

void *arena_alloc(Arena *arena, size_t count, size_t size) {
    size_t units = (count * size + sizeof(max_align_t) - 1) / sizeof(max_align_t);
    ArenaBlock *block = arena->newest;
    if (!block || block->used + units > block->capacity) {
        size_t capacity = units > BLOCK_UNITS ? units : BLOCK_UNITS;
        block = memory_zeroed(1, sizeof *block + capacity * sizeof(max_align_t));
        block->older = arena->newest;
        block->capacity = capacity;
        arena->newest = block;
    }
    block->used += units;
    return block->units + block->used - units;
}

void *arena_copy(Arena *arena, const void *items, size_t count, size_t size) {
    void *copy = arena_alloc(arena, count, size);
    return count ? memcpy(copy, items, count * size) : copy;
}

char *arena_text(Arena *arena, const char *text) {
    return arena_copy(arena, text, strlen(text) + 1, 1);
}

void arena_destroy(Arena *arena) {
    while (arena->newest) {
        ArenaBlock *older = arena->newest->older;
        free(arena->newest);
        arena->newest = older;
    }
}
