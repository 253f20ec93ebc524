// The mock's test card: a chequered floor that scrolls, colour bars on top, a ball pushed out of
// its ring by the tilt or stick, the camera finger's stroke, and a lamp for each button.
#pragma once

#include "host/host.h"

// `move` is right and forward, in -1..1.
void card_draw(HostPicture picture, const WireInput *input, const float move[2], double time_s);
