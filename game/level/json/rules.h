// A level's "rules", through all of its bases. The mission is read after them.
#pragma once

#include "level/json/catalog.h"

// Call it once the props are placed, since a goal has to name some of them.
void rules_read(Catalog *catalog, const BaseChain *base_chain);
