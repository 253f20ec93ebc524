// Several hulls for a model that a ball can get under or into, such as a table.
#pragma once

#include "level/kind.h"

// Replaces the kind's one hull, where the model is large beside this ball and much of that hull is
// empty. Its volume and its bounds stay.
void hollows_open(Kind *kind, float ball_m, Arena *arena);
