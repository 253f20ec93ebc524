// An exhibitor's folder of models, added to a level as props of a size that suits it.
#pragma once

#include "level/catalog.h"

// For a level that is otherwise complete. A model that cannot be read is left out, with a warning.
// Fails where that leaves none.
bool wares_add(Catalog *catalog, Error *error);
