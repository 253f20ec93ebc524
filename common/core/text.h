// Text files as editors and shells save them, brought to one form: UTF-8 with no byte order mark,
// and a line feed between lines.
#pragma once

#include "core/file.h"

// Takes UTF-8, and UTF-16 with its mark. Other bytes pass through, for the caller to judge.
bool text_read(const char *path, int limit_mib, FileData *text, Error *error);

// The same form for UTF-8 from elsewhere, in place.
void text_tidy(char *text);

bool text_is_utf8(const char *text);
