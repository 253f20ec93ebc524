// Whether a ball is penned in: free to roll about, but with no way to get a few diameters off, as
// in a pit, or among chairs that it has grown too big to pass between.
#pragma once

#include "sim/state.h"

enum { PEN_MOST_PLACES = 400 };

// The places that the ball's centre can get to.
typedef struct {
    vec3s places[PEN_MOST_PLACES];
    int count;
    float spacing_m;
} Pen;

// Leaves `pen` empty, and returns false, where there is a way out.
bool pen_find(Sim *sim, const Ball *ball, Pen *pen);

bool pen_holds(const Pen *pen, vec3s centre);
