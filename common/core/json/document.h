// A JSON file as people save it: comments, trailing commas, a BOM, CRLF and UTF-16 all read like
// a clean file. Read its values through json/node.h.
#pragma once

#include "core/error.h"

enum { DOCUMENT_LIMIT_MIB = 16, DOCUMENT_MOST_WARNINGS = 20 };

typedef struct {
    char *path;
    struct json_object *root;
    Error *error; // receives the first fault found in the values, too
    bool failed;
    int warning_count;
} Document;

bool document_open(Document *document, const char *path, Error *error);

// The same for text in memory; `path` only names it in messages and anchors relative paths.
bool document_parse(Document *document, const char *path, const char *text, Error *error);

// Accepts a zeroed document, or one that failed to open.
void document_close(Document *document);
