// Reading a glTF file's JSON. These take anything, NULL included, and give NULL or the fallback for
// the wrong type.
#pragma once

#include <json.h>
#include <stdbool.h>
#include <string.h>

static inline json_object *member(json_object *object, const char *key) {
    json_object *value = NULL;
    json_object_object_get_ex(object, key, &value);
    return value;
}

static inline json_object *extension(json_object *object, const char *name) {
    return member(member(object, "extensions"), name);
}

static inline int length_of(json_object *list) {
    return json_object_is_type(list, json_type_array) ? (int)json_object_array_length(list) : 0;
}

static inline json_object *item(json_object *list, int index) {
    return index >= 0 && index < length_of(list) ? json_object_array_get_idx(list, (size_t)index)
                                                 : NULL;
}

static inline int integer_or(json_object *number, int fallback) {
    return number ? json_object_get_int(number) : fallback;
}

static inline float number_or(json_object *number, float fallback) {
    return number ? (float)json_object_get_double(number) : fallback;
}

static inline const char *text_of(json_object *text) {
    return json_object_is_type(text, json_type_string) ? json_object_get_string(text) : "";
}

static inline bool is_text(json_object *text, const char *expected) {
    return strcmp(text_of(text), expected) == 0;
}

// Leaves `numbers` alone unless the list has that many.
static inline void read_numbers(json_object *list, float *numbers, int count) {
    for (int i = 0; i < count && length_of(list) == count; i++)
        numbers[i] = number_or(item(list, i), 0);
}
