// The standard streams, where stdio is not enough.
#pragma once

#include <stdbool.h>
#include <stdio.h>

bool terminal_is_behind(FILE *stream);
// What has been typed or piped in, without waiting: the count of bytes, or -1 at the end.
int terminal_read_typed(char *bytes, size_t most);
// Writes what will go within a moment, past stdio. Returns the count, or -1 where nothing ever
// will. For a process with one thread.
int terminal_write_briefly(FILE *stream, const char *bytes, size_t size);

// Opens any standard stream that is closed, or the next file would get its output.
void terminal_open_closed_streams(void);
// Drops what libraries write on standard error, or stops doing so.
void terminal_hush_errors(bool hushes);
// Returns standard output as a binary stream for the caller alone, or NULL. What anything else
// prints there then goes to standard error.
FILE *terminal_take_output(void);
