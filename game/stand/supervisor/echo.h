// Passes the game's output on to whoever started it, without ever waiting for them. It uses
// SIGALRM.
#pragma once

#include <stddef.h>

// Starts zeroed, but for `descriptor`.
typedef struct {
    int descriptor;
    char waiting[1 << 16];
    size_t size;
} Echo;

// What there is no room for is dropped.
void echo_add(Echo *echo, const char *bytes, size_t size);
// Writes as much as will go at once.
void echo_flush(Echo *echo);
