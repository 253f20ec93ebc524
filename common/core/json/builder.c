#include "core/json/builder.h"

#include "platform/libc.h"

#include <json.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void draft_open(Document *document, const char *path, Error *error) {
    document_parse(document, path, "{}", error);
}

Node draft_next(Node list) {
    return node_at(list, node_count(list));
}

Node draft_member(Node object, const char *key) {
    return (Node){.document = object.document, .parent = object.value, .key = key};
}

// A key that is there in another letter case is replaced, as node_get would find either.
static Node put(Node place, json_object *value) {
    if (place.key && json_object_is_type(place.parent, json_type_object)) {
        json_object_iter member = {0};
        if (place.value) {
            json_object_object_foreachC(place.parent, member) {
                if (member.val == place.value)
                    break;
            }
        }
        json_object_object_add(place.parent, member.entry ? member.key : place.key, value);
    } else if (!place.key && json_object_is_type(place.parent, json_type_array)) {
        json_object_array_put_idx(place.parent, (size_t)place.index, value);
    } else {
        json_object_put(value);
        value = NULL;
    }
    place.value = value;
    return place;
}

Node draft_object(Node place) {
    return node_is_object(place) ? place : put(place, json_object_new_object());
}

Node draft_list(Node place) {
    return node_is_list(place) ? place : put(place, json_object_new_array());
}

// The digits are for messages and fingerprints: as few as tell one float from the next.
void draft_number(Node place, double value) {
    char digits[32];
    snprintf(digits, sizeof digits, "%g", value);
    if (strtof(digits, NULL) != (float)value)
        snprintf(digits, sizeof digits, "%.9g", value);
    put(place, json_object_new_double_s(value, digits));
}

void draft_numbers(Node place, const float *values, int count) {
    Node list = put(place, json_object_new_array_ext(count));
    for (int i = 0; i < count; i++)
        draft_number(draft_next(list), values[i]);
}

void draft_boolean(Node place, bool value) {
    put(place, json_object_new_boolean(value));
}

void draft_text(Node place, const char *text) {
    put(place, json_object_new_string(text));
}

void draft_copy(Node place, Node value) {
    json_object *copy = NULL;
    if (node_present(value) && json_object_deep_copy(value.value, &copy, NULL) == 0)
        put(place, copy);
}

static bool merge_member(Node member, void *context) {
    Node place = node_get(*(const Node *)context, member.key);
    if (node_is_object(place) && node_is_object(member)) {
        draft_merge(place, member);
    } else if (node_is_list(place) && node_count(place) > 0 && node_is_object(node_at(place, 0)) &&
               node_is_list(member)) {
        NODE_EACH (item, member)
            draft_copy(draft_next(place), item);
    } else {
        draft_copy(place, member);
    }
    return true;
}

void draft_merge(Node object, Node additions) {
    node_each_member(additions, merge_member, &object);
}

void draft_label(Node container, const char *label) {
    if (node_is_object(container) || node_is_list(container))
        json_object_set_userdata(container.value, strdup(label), json_object_free_userdata);
}
