// The system that this is running on, and for a shared library, the program that it is inside.
#pragma once

#include "platform/paths.h"

typedef enum { HOST_LINUX, HOST_MACOS, HOST_WINDOWS } HostSystem;

// For advice, and for what a library does differently there.
static inline HostSystem host_system(void) {
#if defined(_WIN32)
    return HOST_WINDOWS;
#elif defined(__APPLE__)
    return HOST_MACOS;
#else
    return HOST_LINUX;
#endif
}

// The file of the library or the program that holds this code.
Path host_own_file(void);

// Runs `work` with a point in its numbers, whatever language the host has chosen.
void host_with_plain_locale(void (*work)(void *context), void *context);
