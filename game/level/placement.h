// Expands a level's "scenery" and "props", with their groups and patterns, into flat lists.
#pragma once

#include "level/catalog.h"

bool placement_read_all(Catalog *catalog, const Lineage *lineage);
