// Looking inside a round: which of the debug views are on, and the panels that go with them.
#pragma once

#include "view/ui/widgets.h"

typedef enum { XRAY_OFF, XRAY_FROM_CAMERA, XRAY_FROM_SIDE, XRAY_MODE_COUNT } XrayMode;

// Starts zeroed, which shows nothing.
typedef struct {
    XrayMode xray;
    bool shows_times;
    int triangles; // in the last picture
    double counting_since_s, frames_per_s;
    int frames_counted;
} Inspector;

void inspector_next_xray(Inspector *inspector);

// Also has the round time a tick's stages, for as long as they are shown.
void inspector_toggle_times(Inspector *inspector, Round *round);

// Once a frame.
void inspector_draw(Inspector *inspector, Page *page);
