// The camera finger's part of an input. Positions are 0..1 from the top left.
#pragma once

#include "wire/messages.h"

// Starts a new stroke unless the finger is already down.
void finger_touch(WireInput *input, float x, float y);
void finger_lift(WireInput *input);
