// Typed reading of a Document. The first fault is kept as "file: props[12].at: reason" and later
// reads give their fallbacks, so a reader checks node_ok() only where it matters.
// Keys match in any letter case, and null counts as absent.
#pragma once

#include "core/json/document.h"
#include "platform/paths.h"

typedef struct {
    Document *document;
    struct json_object *value; // NULL when absent
    struct json_object *parent;
    const char *key; // NULL for an item of a list
    int index;
} Node;

typedef struct {
    double min, max;
} Range;

Node node_root(Document *document);
bool node_ok(Node node);

// Both name the file and the place. node_fail returns false.
bool node_fail(Node node, const char *format, ...) __attribute__((format(printf, 2, 3)));
void node_warn(Node node, const char *format, ...) __attribute__((format(printf, 2, 3)));

bool node_present(Node node);
bool node_is_list(Node node);
bool node_is_object(Node node);
bool node_is_text(Node node);
bool node_is_number(Node node);

Node node_get(Node object, const char *key);
// Whether the key is written at all, even as null.
bool node_has(Node object, const char *key);
// Like node_get, but absence is a fault; `example` shows what to write.
Node node_require(Node object, const char *key, const char *example);

// Fails unless the node is an object or absent, and warns of each key that is not among the
// space-separated `known`, suggesting the nearest.
bool node_expect_keys(Node object, const char *known);

// Calls `visit` for each member of an object in file order, until it returns false.
bool node_each_member(Node object, bool (*visit)(Node member, void *context), void *context);

// Fails unless the node is a list or absent.
int node_count(Node list);
Node node_at(Node list, int index);
#define NODE_EACH(item, list)                                                                      \
    for (Node(item) = node_at((list), 0); node_ok(item) && (item).index < node_count(list);        \
         (item) = node_at((list), (item).index + 1))

double node_number(Node node, Range range, double fallback);
int node_integer(Node node, Range range, int fallback);
bool node_boolean(Node node, bool fallback);
const char *node_text(Node node, const char *fallback);

// Text that names a file, with Windows' backslashes as slashes. Empty when absent.
Path node_path(Node node);

// What draft_label called this very node, or NULL.
const char *node_label(Node node);

// Reads a list of exactly `count` numbers. Returns false and leaves `values` alone when absent.
bool node_numbers(Node node, Range range, int count, float *values);

// The position of the node's text among the space-separated `choices`, in any letter case.
int node_choice(Node node, const char *choices, int fallback);

// Fails where the object's "format" is newer than `newest`.
bool node_expect_format(Node object, int newest);

// The value as compact JSON, valid until the document closes.
const char *node_json(Node node);

// What every input file shares: a list of objects, each with an "at" in seconds, in time order.

// Calls `read_entry` for each entry, after checking its time and its `keys` (as node_expect_keys).
// The list may also come as {"format": 1, "inputs": [...]}; a bare list is format 1.
bool timeline_read(Node timeline, const char *keys,
                   void (*read_entry)(Node entry, double at_s, void *context), void *context);
