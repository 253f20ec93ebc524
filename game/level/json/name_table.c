#include "level/json/name_table.h"

#include "core/suggest.h"

#include "platform/libc.h"

static int compare_entries(const void *left, const void *right) {
    return strcasecmp(((const NameEntry *)left)->node.key, ((const NameEntry *)right)->node.key);
}

static NameEntry *find_among(const NameTable *table, int count, const char *name) {
    NameEntry wanted = {.node.key = name};
    if (count == 0)
        return NULL;
    return bsearch(&wanted, table->entries.items, (size_t)count, sizeof wanted, compare_entries);
}

typedef struct {
    NameTable *table;
    int sorted_count;
} Addition;

static bool add_member(Node member, void *context) {
    Addition *addition = context;
    NameTable *table = addition->table;
    if (!find_among(table, addition->sorted_count, member.key))
        LIST_PUSH(table->entries, (NameEntry){member, -1});
    return true;
}

bool name_table_add(NameTable *table, Node object) {
    bool ok = node_each_member(object, add_member, &(Addition){table, table->entries.count});
    if (table->entries.count > 1)
        qsort(table->entries.items, (size_t)table->entries.count, sizeof(NameEntry),
              compare_entries);
    return ok;
}

NameEntry *name_table_find(const NameTable *table, const char *name) {
    return find_among(table, table->entries.count, name);
}

bool name_table_refuse(const NameTable *table, Node name, const char *what, const char *remedy) {
    Suggestion suggestion = {.typed = node_text(name, "")};
    LIST_EACH (entry, table->entries)
        suggest_consider(&suggestion, entry->node.key);
    return node_fail(name, "no %s \"%.80s\"%s", what, suggestion.typed,
                     suggest_phrase(&suggestion, remedy));
}

void name_table_destroy(NameTable *table) {
    LIST_FREE(table->entries);
}
