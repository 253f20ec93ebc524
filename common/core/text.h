// Text files as editors and shells save them, brought to one form: UTF-8 with no byte order mark,
// and a line feed between lines.
#pragma once

#include "core/file.h"

#include <stdint.h>

// Takes UTF-8, and UTF-16 with its mark. Other bytes pass through, for the caller to judge.
bool text_read(const char *path, int limit_mib, FileData *text, Error *error);

// Fails, and leaves `text` alone, unless `wide` is UTF-16 with its mark. The caller frees both.
bool text_from_utf16(FileData wide, FileData *text);

// The other way, with the byte order of `mark`, which is two bytes. The caller frees it.
FileData text_to_utf16(const char *text, const char *mark);

// The same form for UTF-8 from elsewhere, in place.
void text_tidy(char *text);

enum { TEXT_BAD_BYTE = -1 };
// Returns the code point at `*at` and steps past it. At the end it returns 0 and stays.
int32_t text_next(const char **at);
bool text_is_utf8(const char *text);
// How many of its first bytes are good UTF-8.
size_t text_utf8_size(const char *text);
// How much of it fits in `room` bytes, cut between two characters and never inside one.
int text_fitting_size(const char *text, size_t room);
// Copies as many whole characters as fit in `size` bytes with the NUL.
void text_copy(char *to, size_t size, const char *from);
