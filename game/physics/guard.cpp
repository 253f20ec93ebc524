#include "physics/guard.h"

extern "C" {
#include "core/memory.h"
}

#include <LinearMath/btAlignedAllocator.h>
#include <new>

namespace {

[[noreturn]] void escape() {
    throw std::bad_alloc();
}

// Bullet's own is malloc too, but it goes on with a null pointer.
void *allocate(size_t size) {
    void *block = malloc(size);
    if (!block)
        escape();
    return block;
}

} // namespace

bool guard_memory(void (*work)(void *context), void *context) {
    [[maybe_unused]] static const bool is_set = (btAlignedAllocSetCustom(allocate, nullptr), true);
    bool has_finished = true;
    memory_on_exhaustion(escape);
    try {
        work(context);
    } catch (const std::bad_alloc &) {
        has_finished = false;
    }
    memory_on_exhaustion(nullptr);
    return has_finished;
}
