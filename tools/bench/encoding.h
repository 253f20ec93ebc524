// Our PNG encoder beside libpng's defaults, on frames from real play.
#pragma once

#include "results.h"
#include "visit.h"

bool encoding_measure(const Pngs *frames, Results *results, Error *error);

// Encodes each frame again, at three quarters of its size.
void encoding_shrink(Pngs *frames);
