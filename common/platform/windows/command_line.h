// What CreateProcess wants in place of lists. The caller frees each.
#pragma once

#include <wchar.h>

// Quoted so that the child's C library splits it into the same arguments.
wchar_t *command_line_of(const char *const *arguments);

// This process's environment, and one more NAME=VALUE.
wchar_t *command_line_environment(const char *extra);
