// Readies text as people save it for json-c, and refuses what json-c would misread in silence.
#pragma once

#include "core/file.h"

enum { JSON_MAX_DEPTH = 32, JSON_MAX_CONTAINERS = 2000000, JSON_MAX_ITEMS = 1000000 };

// Takes text in the form of core/text.h, and blanks its comments; line numbers stay as they were.
// Refuses duplicate keys, bare words such as NaN, deep nesting and anything left open.
bool prepare_json(FileData *text, const char *path, Error *error);

int prepare_line_at(const FileData *text, size_t offset);
