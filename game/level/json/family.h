// A set of kinds, as a level names one: a shipped family, or a list of its own.
#pragma once

#include "level/json/catalog.h"

typedef struct {
    const char *name; // of a shipped one; otherwise NULL
    const char **ids;
    int count;
} Family;

// It lasts as long as the level.
Family family_read(Catalog *catalog, Node family);

// At any scale.
bool family_holds(const Family *family, const Kind *kind);
