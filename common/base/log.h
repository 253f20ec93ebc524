// Lines on standard error, from any thread. Control characters are replaced, so that text from a
// file or a phone cannot forge a line or drive the terminal.
#pragma once

void log_line(const char *format, ...) __attribute__((format(printf, 1, 2)));
void log_warning(const char *format, ...) __attribute__((format(printf, 1, 2)));
