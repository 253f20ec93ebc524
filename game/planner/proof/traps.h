// Places that a ball can get into and not out of: pits that it falls into, and pens that it
// outgrows. The game lifts a ball out of either, but only once it has nothing left to do there.
#pragma once

#include "sim/state.h"

typedef struct {
    bool is_pen;
    vec3s at;           // on its floor, near the middle
    Bounds bounds;      // of where the ball's centre can go
    float from_m, to_m; // the diameters that were found to be caught
} Trap;

// Starts zeroed.
typedef struct {
    LIST(Trap) list;
    bool saw_all; // the level was small enough to look at whole, at every size
} Traps;

// For balls from the first size to `most_diameter_m`. `sim` is a round that has not begun.
void traps_find(Traps *traps, const Sim *sim, double most_diameter_m);
void traps_destroy(Traps *traps);
