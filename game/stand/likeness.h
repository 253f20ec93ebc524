// A size against something familiar.
#pragma once

#include <stdbool.h>

// "As big as a beach ball"
const char *likeness_of(double diameter_m, bool in_japanese);
