// Lifts a ball that is wedged, has outgrown a gap or has left the world to the last open spot.
#pragma once

#include "sim/state.h"

void rescue_check(Sim *sim, Ball *ball);

// Sets the ball down on what is below a point, if it has room there and could roll away.
bool rescue_set_down(Sim *sim, Ball *ball, vec3s from);

// Lifts it so that its lowest point is at `spot`, on the same terms.
void rescue_lift_to(Sim *sim, Ball *ball, vec3s spot);

// Lifts it to the last open spot that has room for it, if any has.
void rescue_lift_out(Sim *sim, Ball *ball);

// Whether a ball is penned in: free to roll about, but with no way to get a few diameters off, as
// in a pit, or among chairs that it has grown too big to pass between.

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
