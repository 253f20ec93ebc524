// A finger's stroke to the outline of a prop.
#pragma once

#include "level/drawing.h"
#include "protocol/messages.h"

// A line that comes back near its start is closed and filled; any other is made thick. Sets all but
// the name. Fails for a dot, or a line too small to have a shape.
bool tidy_stroke(const WireStroke *stroke, Drawing *drawing);
