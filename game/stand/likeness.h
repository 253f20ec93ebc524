// A size against something familiar.
#pragma once

#include <stdbool.h>

#include "i18n/i18n.h"

// "As big as a beach ball"
const char *likeness_of(double diameter_m, Language language);
