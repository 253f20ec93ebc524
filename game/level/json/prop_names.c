#include "level/json/prop_names.h"

#include "core/suggest.h"
#include "platform/libc.h"

#include <ctype.h>

enum { LONGEST_NAME = 64 };

void prop_names_read(Node root, Level *level) {
    NODE_EACH (entry, node_get(root, "props")) {
        Node node = node_get(entry, "name");
        const char *name = node_is_object(entry) ? node_text(node, NULL) : NULL;
        if (!name)
            continue;
        if (!*name || isdigit((unsigned char)*name) || strpbrk(name, "+[]()") ||
            strlen(name) > LONGEST_NAME)
            node_fail(node, "a name has 1 to %d bytes, no digit first, and none of + [ ] ( )",
                      LONGEST_NAME);
        LIST_PUSH(level->prop_names, (PropName){arena_text(&level->arena, name), entry.index});
    }
}

static bool find_entry(const Level *level, const char *name, int *entry, Error *error) {
    Suggestion suggestion = {.typed = name};
    *entry = -1;
    LIST_EACH (known, level->prop_names) {
        suggest_consider(&suggestion, known->name);
        if (strcasecmp(known->name, name) != 0)
            continue;
        if (*entry >= 0)
            return error_set(error, "props[%d] and props[%d] are both named \"%s\": rename one",
                             *entry, known->entry, name);
        *entry = known->entry;
    }
    return *entry >= 0 ||
           error_set(error, "no prop is named \"%s\"%s", name,
                     suggest_phrase(&suggestion, ": give its entry of \"props\" that \"name\""));
}

bool level_find_prop(const Level *level, const char *name, int *prop, Error *error) {
    char *end;
    long number = strtol(name, &end, 10);
    if (end > name && !*end) {
        *prop = (int)number;
        return (number >= 0 && number < level_prop_count(level)) ||
               error_set(error, "there is no prop %ld: there are %d, numbered from 0", number,
                         level_prop_count(level));
    }
    char plain[LONGEST_NAME + 2];
    size_t length = strcspn(name, "+");
    snprintf(plain, sizeof plain, "%.*s", (int)length, name);
    long wanted = name[length] ? strtol(name + length + 1, &end, 10) : 0;
    if (name[length] && (*end || end == name + length + 1))
        return error_set(error, "write a number after the +, such as %s+2", plain);
    int entry, copies = 0;
    if (!find_entry(level, plain, &entry, error))
        return false;
    for (*prop = 0; *prop < level->props.count; ++*prop) {
        ThingSource source = level->props.items[*prop].source;
        if (source.list == SOURCE_PROPS && source.entry == entry && copies++ == wanted)
            return true;
    }
    return error_set(error, "there is no %s+%ld: that entry makes %d, numbered from 0", plain,
                     wanted, copies);
}
