// How the window is shared out among the players.
#pragma once

#include "gfx/view.h"
#include "play/session.h"

typedef struct {
    int count;
    int places[SIM_MAX_BALLS];
    Viewport viewports[SIM_MAX_BALLS];
} Panes;

// Two are side by side, or one over the other in an upright window, and more take a quarter each.
// A title or a result has one.
Panes panes_of(const Session *session, int width, int height);

// The first, for a place that has none.
Viewport panes_find(const Panes *panes, int place);
