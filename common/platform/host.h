// For code that runs inside somebody else's program, as a shared library.
#pragma once

#include "platform/paths.h"

// The file of the library or the program that holds this code.
Path host_own_file(void);

// Runs `work` with a point in its numbers, whatever language the host has chosen.
void host_with_plain_locale(void (*work)(void *context), void *context);
