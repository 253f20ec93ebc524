// A figurine's levels of detail.
#pragma once

#include "level/model/baking.h"

// Fills in all of the figurine but `rig` and `clips`, leaving out vertices that no level uses.
void details_build(Baking *baking, float radius_m, Arena *arena, Figurine *figurine);
