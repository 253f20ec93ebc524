#include "ply.h"

#include "core/memory.h"
#include "format.h"
#include "reply.h"
#include "unshown.h"

#include <stdio.h>
#include <string.h>

enum { MOST_PROPERTIES = 128 };

typedef struct {
    size_t count_size; // 0 unless it is a list
    size_t size;
} PlyProperty;

typedef struct {
    char name[32];
    unsigned long count;
    PlyProperty properties[MOST_PROPERTIES];
    int property_count;
} PlyElement;

typedef LIST(PlyElement) PlyElements;

static size_t size_of(const char *type) {
    return strstr(type, "double") || strstr(type, "64")  ? 8
           : strstr(type, "short") || strstr(type, "16") ? 2
           : strstr(type, "char") || strstr(type, "8")   ? 1
                                                         : 4;
}

static void read_header_line(const char *line, PlyElements *elements) {
    char text[160], words[4][32] = {""};
    snprintf(text, sizeof text, "%.*s", (int)strcspn(line, "\r\n"), line);
    sscanf(text, "%31s %31s %31s %31s", words[0], words[1], words[2], words[3]);
    if (strcmp(words[0], "element") == 0) {
        LIST_PUSH(*elements, (PlyElement){.count = strtoul(words[2], NULL, 10)});
        memcpy(elements->items[elements->count - 1].name, words[1], sizeof words[1]);
    }
    if (strcmp(words[0], "property") != 0 || elements->count == 0)
        return;
    PlyElement *element = &elements->items[elements->count - 1];
    if (strcmp(element->name, "face") == 0 && strcmp(words[2], "red") == 0)
        unshown_add("the colours of faces");
    if (element->property_count < MOST_PROPERTIES)
        element->properties[element->property_count++] =
            strcmp(words[1], "list") == 0 ? (PlyProperty){size_of(words[2]), size_of(words[3])}
                                          : (PlyProperty){0, size_of(words[1])};
}

// Each of these returns where one item ends, or NULL where the file does first.
static const char *skip_text(const char *at, const char *end, const PlyElement *element) {
    for (int i = 0; i < element->property_count; i++) {
        unsigned long words = 1 + (element->properties[i].count_size ? strtoul(at, NULL, 10) : 0);
        for (; words > 0; words--) {
            at += strspn(at, " \t\r\n");
            if (at >= end || !*at)
                return NULL;
            at += strcspn(at, " \t\r\n");
        }
    }
    return at;
}

static const char *skip_binary(const char *at, const char *end, const PlyElement *element,
                               bool is_big_endian) {
    for (const PlyProperty *property = element->properties;
         property < element->properties + element->property_count; property++) {
        size_t count = property->count_size ? 0 : 1;
        if ((size_t)(end - at) < property->count_size)
            return NULL;
        for (size_t i = 0; i < property->count_size; i++)
            count = count << 8 | (uint8_t)at[is_big_endian ? i : property->count_size - 1 - i];
        at += property->count_size;
        if ((size_t)(end - at) / property->size < count)
            return NULL;
        at += count * property->size;
    }
    return at;
}

void ply_check(FileData data) {
    if (!format_starts_with(data.bytes, "ply"))
        reply_refuse("it is not a PLY file: export it again, or correct its name");
    PlyElements elements = {0};
    const char *at = data.bytes, *end = data.bytes + data.size;
    for (; *at && !format_starts_with(at, "end_header"); at = format_next_line(at))
        read_header_line(at, &elements);
    FileData header = {data.bytes, (size_t)(at - data.bytes)};
    bool is_text = format_has_word(header, "format ascii"),
         is_big_endian = format_has_word(header, "big_endian");
    at = strchr(at, '\n');
    at = at ? at + 1 : NULL;

    bool has_faces = false;
    LIST_EACH (element, elements) {
        if (strcmp(element->name, "tristrips") == 0)
            reply_refuse(
                "PLY of triangle strips cannot be read: open it in MeshLab, and save it again");
        has_faces |= strcmp(element->name, "face") == 0 && element->count > 0;
        for (unsigned long i = 0; at && i < element->count && element->property_count > 0; i++)
            at = is_text ? skip_text(at, end, element)
                         : skip_binary(at, end, element, is_big_endian);
    }
    if (!at && has_faces)
        reply_refuse("it is cut short, at %zu bytes: copy or export it again", data.size);
    if (!has_faces && header.size == data.size)
        reply_refuse("it is cut short, in its header: copy or export it again");
    if (!has_faces)
        reply_refuse("a PLY cloud of points cannot be read: make a mesh of it, as MeshLab's "
                     "surface reconstruction does");
    LIST_FREE(elements);
}
