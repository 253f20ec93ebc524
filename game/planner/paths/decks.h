// Platforms and lifts as the planner sees them: a deck to stand on, and the landings from which a
// ball can roll onto it as it comes by.
#pragma once

#include "planner/paths/walker.h"

enum { DECKS_MOST = 32 }; // in a level; the planner leaves out any more

typedef struct {
    RestingSpot perch;
    int platform;
} Landing;
typedef LIST(Landing) Landings;

// Whether the prop is a platform that is wide enough for this ball, and too big for it to pick up.
bool decks_can_carry(const Walker *walker, int prop);
// Adds those at the ends of its path, or all along a loop.
void decks_find_landings(Walker *walker, int prop, Landings *landings);
// For a ball that comes at any time, on average.
float decks_wait_s(const Sim *sim, int prop);
// Of a ball that stands in the middle of it, at a time in ticks.
vec3s decks_centre(const Sim *sim, int prop, double tick, float radius_m);
// Whether a ball with this centre is on it now.
bool decks_hold(const Sim *sim, int prop, vec3s centre, float radius_m);
// Whether a ball that sets off now can cross between the deck and a landing.
bool decks_are_docked(const Sim *sim, int prop, vec3s landing, float radius_m);
