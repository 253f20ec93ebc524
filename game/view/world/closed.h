// Finds the figurines whose two-sided materials need only their fronts drawn.
#pragma once

#include "level/model/figurine.h"

// Whether its two-sided triangles make closed surfaces that face outward and have no cut-outs.
bool closed_hides_its_back(const Figurine *figurine);
