// Running out of memory as a failure that can be reported, in Bullet and in C alike.
#pragma once

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

// Returns false where `work` ran out. What it was working on is then in no state to be used or
// freed.
bool guard_memory(void (*work)(void *context), void *context);

#ifdef __cplusplus
}
#endif
