// Small PNGs, drawn in text.
#pragma once

#include "platform/paths.h"

// In the scratch folder. '#' is white, '.' black and 'r' red; ' ' is clear white and '_' clear
// black. The rows end with NULL.
Path sketch_write(const char *name, const char *const *rows);
