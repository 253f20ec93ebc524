// Which spots the ball can come back from. A fall from a shelf may be a way with no return.
#pragma once

#include "coach/terrain.h"

// Starts zeroed, and keeps its memory.
typedef struct {
    LIST(bool) holds;      // by spot
    LIST(int) first_in;    // by spot: a way that ends there
    LIST(Passage) ways_in; // the terrain's, turned round
    LIST(int) queue;
} Homeward;

// Goes by the ways that are known so far.
void homeward_find(Homeward *homeward, const Terrain *terrain, int home);
void homeward_destroy(Homeward *homeward);

static inline bool homeward_holds(const Homeward *homeward, int spot) {
    return homeward->holds.items[spot];
}
