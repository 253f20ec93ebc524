// Reads "remove": which of its bases' props a level leaves out.
#pragma once

#include "level/json/catalog.h"

// Each applies to all that the level has so far.
void removal_from_props(Catalog *catalog, Node filters);
void removal_from_scatter(Catalog *catalog, Node filters);
