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

// What belongs to one level's files, and not to a level that is placed inside it or round it.
typedef struct {
    NameTable names, paths;
    Ground ground;
    const Terrain *terrain;
    TerrainLayer terrain_layers[1 + BASE_CHAIN_MOST_BASES];
    int terrain_layer_count;
    bool names_shipped; // the shipped kinds are among the names
    double scale;
} CatalogScope;

// A kind's definition and the scale that it was built at, so that inner levels share shipped kinds.
typedef struct {
    const void *definition;
    double scale;
    int kind;
} BuiltKind;

// The files of an inner level. Its models are finished last, so they stay open until then.
typedef struct {
    Document document;
    BaseChain base_chain;
    bool is_being_read;
} InnerFiles;

typedef struct {
    Level *level; // receives each kind that is built
    Palette palette;
    PartReader parts;
    ModelCache models;
    CatalogScope scope;
    LIST(Variant) variants;
    LIST(BuiltKind) built;
    ShippedKinds shipped;
    bool is_excerpt; // its shipped kinds and its ground are lent, and only what is named is built
    LIST(InnerFiles *) inner;
} Catalog;

// Builds every kind that the files define, so that a fault shows even in one that is not placed.
// For an excerpt it builds none, and `lent` is not NULL.
bool catalog_open(Catalog *catalog, Level *level, const BaseChain *base_chain,
                  const ShippedKinds *lent);
void catalog_close(Catalog *catalog);

// The same for an inner level, whose names then stand in for the outer one's until it is left.
// `outer` keeps those meanwhile. Leave it even where entering fails.
bool catalog_enter(Catalog *catalog, const BaseChain *base_chain, CatalogScope *outer);
void catalog_leave(Catalog *catalog, const CatalogScope *outer);

// The index in the level's kinds, or -1 after failing at `name`.
int catalog_find(Catalog *catalog, Node name);

// The same, as `entry` changes it by its scale, its surface or its size to open at.
int catalog_find_as(Catalog *catalog, Node name, Node entry);

// A named kind that is already placed, made `factor` times as large.
int catalog_rescale(Catalog *catalog, Node name, int kind, double factor);

bool catalog_build_shipped(Catalog *catalog, Error *error);
