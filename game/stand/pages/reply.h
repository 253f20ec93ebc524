// The answer to one request, while it is being written.
#pragma once

#include "core/file.h"
#include "core/json/writer.h"
#include "server/routes.h"

#define REPLY_JSON_TYPE "application/json"

typedef struct {
    int status;
    const char *type;
    JsonWriter json; // its file takes a body of any type
    FileData body;   // whole once the reply is finished
    char set_cookie[192], location[320], disposition[96];
} Reply;

// Starts as a success with no body. It must not move until it is finished.
void reply_init(Reply *reply);
void reply_finish(Reply *reply);
void reply_destroy(Reply *reply);

// Opens the outermost object, which the caller ends.
JsonWriter *reply_begin_json(Reply *reply);
void reply_bytes(Reply *reply, const char *type, FileData data);
void reply_as_download(Reply *reply, const char *format, ...) __attribute__((format(printf, 2, 3)));

// A sentence for a person, as plain text.
void reply_refuse(Reply *reply, int status, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

// For a change that is in force but not on the disk. `reason` may be NULL.
void reply_unsaved(Reply *reply, const char *reason);
// One of the files in web/. Any other name is not found.
void reply_web_file(Reply *reply, const char *name);

// The part of a URL after the question mark.

typedef struct {
    char text[sizeof((RouteRequest *)NULL)->query];
} QueryValue;

// Decoded. Empty where the key is absent.
QueryValue query_value(const char *query, const char *key);

// Reads decimal digits that are followed by exactly `suffix`.
bool query_whole_number(const char *text, const char *suffix, uint32_t *number);
