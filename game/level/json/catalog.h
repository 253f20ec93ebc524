// The kinds that a level can name: its own, its bases', then the shipped ones. A shipped kind is
// built only when it is first named.
#pragma once

#include "level/json/base_chain.h"
#include "level/json/ground.h"
#include "level/level.h"
#include "level/model/model_cache.h"

// A kind that an entry has made larger, or given another surface.
typedef struct {
    int original, kind;
    double scale;
} Variant;

typedef struct {
    Level *level; // receives each kind that is built
    Palette palette;
    PartReader parts;
    ModelCache models;
    NameTable names, paths;
    LIST(Variant) variants;
    Ground ground;
    bool shipped_opened;
    LIST(Document *) shipped;
} Catalog;

// Builds every kind that the files define, so that a fault shows even in one that is not placed.
bool catalog_open(Catalog *catalog, Level *level, const BaseChain *base_chain, double scale);
void catalog_close(Catalog *catalog);

// The index in the level's kinds, or -1 after failing at `name`.
int catalog_find(Catalog *catalog, Node name);

// The same, as `entry` changes it by its scale, its surface or its size to open at.
int catalog_find_as(Catalog *catalog, Node name, Node entry);

bool catalog_build_shipped(Catalog *catalog, Error *error);
