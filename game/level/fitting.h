// How big an added prop should be in a finished level, and how many of it there should be.
#pragma once

#include "level/level.h"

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
