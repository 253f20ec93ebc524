// Builds a Document in memory, so that another format can be translated and then read as JSON is.
// Each function takes where the value goes: a member from node_get, or the end from draft_next.
#pragma once

#include "core/json/node.h"

// Starts a document whose root is an empty object.
void draft_open(Document *document, const char *path, Error *error);

// The place after a list's last item.
Node draft_next(Node list);

// A member that is known to be new. Unlike node_get, this does not look through the others.
Node draft_member(Node object, const char *key);

// These two keep an object or a list that is there already.
Node draft_object(Node place);
Node draft_list(Node place);

void draft_number(Node place, double value);
void draft_numbers(Node place, const float *values, int count);
void draft_boolean(Node place, bool value);
void draft_text(Node place, const char *text);

// `value` may be from another document. An absent one changes nothing.
void draft_copy(Node place, Node value);

// Copies each member of `additions` into `object`. Objects in both are merged in turn, and a list
// of objects is added to; anything else is replaced.
void draft_merge(Node object, Node additions);

// Messages about an object or a list, and about all inside it, then name `label` as its place.
void draft_label(Node container, const char *label);
