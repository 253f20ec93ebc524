#include "base/memory.h"

#include "base/error.h"
#include "base/log.h"

#include <limits.h>
#include <stdint.h>

static void *or_quit(void *block) {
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
