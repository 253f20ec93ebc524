// The mock's test card, which shows the input that arrived. All but the large stroke lies in the
// middle square, which is what an upright phone sees.
#pragma once

#include "server/server.h"

enum { CARD_WIDTH = 1280, CARD_HEIGHT = 720 };

// A zero `sequence` is no input.
void card_draw(ServerPicture picture, const WireInput *input, const WireStatus *status,
               double time_s);
