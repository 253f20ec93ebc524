// Places an exhibitor's model in a level that was not made for it: on the floor that the ball can
// roll to from its start, the first copy in view and more of the rest near than far.
#pragma once

#include "sim/scatter/spots.h"

// Places the rule's count, or else as many as fit.
void scatter_exhibitor_place(ScatterSpots *scattering);
