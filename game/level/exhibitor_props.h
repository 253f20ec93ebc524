// An exhibitor's folder of models, added to a level as props of a size that suits it.
#pragma once

#include "level/json/catalog.h"
#include "level/level.h"

// For a level that is otherwise complete. A model that cannot be read is left out, with a warning.
// Fails where that leaves none.
bool exhibitor_props_add(Catalog *catalog, Error *error);

// How big an added prop should be in a finished level, and how many of it there should be.

typedef struct {
    double taker_diameter_m;      // a ball of this size can take one
    double bulk_m3;               // what one should look like
    double shortest_m, longest_m; // limits on its longest side, which come before that
    double most_m3;               // the most that one may count for, whatever it looks like
    int copies;                   // of each model
} Fitting;

Fitting fitting_for(const Level *level, int model_count);

// What to multiply the lengths of a model with these measurements by.
double fitting_scale(const Fitting *fitting, double longest_m, double volume_m3);
