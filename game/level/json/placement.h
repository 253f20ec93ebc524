// Expands a level's "scenery" and "props", with their groups and patterns, into flat lists.
#pragma once

#include "level/json/catalog.h"

bool placement_read_all(Catalog *catalog, const BaseChain *base_chain);
