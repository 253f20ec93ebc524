// Lines on standard error, from any thread. Control characters are replaced, so that text from a
// file or a phone cannot forge a line or drive the terminal.
#pragma once

#include <stdbool.h>
#include <stddef.h>

void log_line(const char *format, ...) __attribute__((format(printf, 1, 2)));
void log_warning(const char *format, ...) __attribute__((format(printf, 1, 2)));

// Drops the calling thread's lines while it looks at a file that will be read again.
void log_hush(bool hushed);

// Appends the calling thread's lines to a text of `size` bytes, as far as they fit, in place of
// printing them. NULL ends that.
void log_collect(char *text, size_t size);
