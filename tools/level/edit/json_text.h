// Changes JSON as text, so that all that is not touched keeps its bytes: comments, order, spacing
// and line ends. A value is named by the offset at which it starts, which holds until something
// before it is changed. Keys match in any letter case.
#pragma once

#include "core/error.h"
#include "core/memory.h"

enum { JSON_TEXT_NONE = -1 };

// Starts zeroed. Both lists end with a NUL that is not counted.
typedef struct {
    LIST(char) bytes;
    LIST(char) bare; // the same with its comments blanked
} JsonText;

// Fails on text that is not JSON, and `path` then names it.
bool json_text_load(JsonText *json, const char *text, const char *path, Error *error);
void json_text_destroy(JsonText *json);

int json_text_root(const JsonText *json);
// These two give JSON_TEXT_NONE where there is none, and accept it as the container.
int json_text_member(const JsonText *json, int object, const char *key);
int json_text_item(const JsonText *json, int container, int index);
// Without its comments. The caller frees it.
char *json_text_copy(const JsonText *json, int value);

// A `value` is JSON with no comments in it.
void json_text_replace(JsonText *json, int old, const char *value);
// NULL removes the member.
void json_text_set(JsonText *json, int object, const char *key, const char *value);
// The member, which is first set to `empty` where it is absent or null.
int json_text_ensure(JsonText *json, int object, const char *key, const char *empty);
// Laid out like the items before it. Returns its index.
int json_text_append(JsonText *json, int list, const char *value);
// An item of a list or a member of an object. The comments round it stay.
void json_text_remove(JsonText *json, int container, int index);
