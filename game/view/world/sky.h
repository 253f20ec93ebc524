// An outdoor sky: bands that deepen from the horizon's colour, and flat clouds. It is as far off as
// the stars, so it only turns with the view.
#pragma once

#include "gfx/flats.h"

// It is drawn first, `distance_m` from the eye, over a picture that has been cleared to `horizon`.
void sky_add(Flats *flats, const View *view, float aspect, Color horizon, float distance_m);
