// Scatter that is arranged: trails, rings and patches, each at a place that the seed decides.
#pragma once

#include "sim/scatter/spots.h"

// Stops early where the area has no more room for whole figures.
void scatter_figures_place(ScatterSpots *scattering);
