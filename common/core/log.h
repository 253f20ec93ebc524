// Lines on standard error, from any thread. Control characters are replaced, so that text from a
// file or a phone cannot forge a line or drive the terminal.
#pragma once

#include <stdbool.h>

void log_line(const char *format, ...) __attribute__((format(printf, 1, 2)));
void log_warning(const char *format, ...) __attribute__((format(printf, 1, 2)));

// Drops the calling thread's lines while it looks at a file that will be read again.
void log_hush(bool hushed);
