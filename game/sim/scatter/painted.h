// Spreads a scatter rule's props evenly over the painted part of its stencil. Props dropped at
// random would leave clumps and gaps, in which no word can be read.
#pragma once

#include "sim/scatter/spots.h"

// Places the rule's count, or else as many as fit.
void scatter_painted_place(ScatterSpots *scattering);
