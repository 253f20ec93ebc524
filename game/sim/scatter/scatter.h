// Places the level's scattered props by the seed: each wholly on a surface, and clear of
// everything.
#pragma once

#include "sim/state.h"

bool scatter_all(Sim *sim, Error *error);
