// All that stands in a level: its terrain, the levels inside it, its scenery, props and scatter.
#pragma once

#include "level/json/catalog.h"

// Adds them to the catalog's level, base by base.
bool contents_read(Catalog *catalog, const BaseChain *base_chain);
// Only the scenery and the props of the level's own file.
bool contents_read_excerpt(Catalog *catalog, const BaseChain *base_chain);
