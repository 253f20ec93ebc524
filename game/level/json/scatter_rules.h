// Reads a level's "scatter". The round places the props, by its seed.
#pragma once

#include "level/json/catalog.h"

// Adds one rule for each of the entry's kinds. `ball_y` is the default height, before the level's
// scale, and `prop_count` runs over the whole level.
void scatter_rules_read(Catalog *catalog, Node entry, float ball_y, int *prop_count);
