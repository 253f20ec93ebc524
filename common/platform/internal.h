// What posix/ and windows/ each give to the files that they share.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// Tells a child of its shared memory. Its value is the parent's id and the memory's.
#define SHARED_VARIABLE "KOROKORO_SHARED_MEMORY"

int system_errno_of(int libuv_error);
bool system_is_root(void);
// Takes the room on the disk for an open file to grow to this size.
bool system_allocate(int file, int64_t size);

// Runs `start` so that a thread that it starts takes no signals.
int system_without_signals(int (*start)(void *context), void *context);
// `thread` is a uv_thread_t.
void system_detach(void *thread);
