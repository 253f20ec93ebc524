// The members of JSON objects, found by name in any letter case: kinds, groups, colours.
#pragma once

#include "core/json/node.h"
#include "core/memory.h"

typedef struct {
    Node node;
    int built; // the owner's index for what it made of the node; -1 until then
} NameEntry;

typedef struct {
    LIST(NameEntry) entries;
} NameTable;

// Adds an object's members. A name that is already in the table keeps its earlier meaning.
bool name_table_add(NameTable *table, Node object);

NameEntry *name_table_find(const NameTable *table, const char *name);

// Fails with `no <what> "<name>"` and the nearest name, or else `remedy`. Returns false.
bool name_table_refuse(const NameTable *table, Node name, const char *what, const char *remedy);

void name_table_destroy(NameTable *table);
