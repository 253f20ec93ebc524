// The props of one scatter rule, while they find their places: each wholly on a surface, and clear
// of everything. They join the physics only once all are placed, so that its tree is built in one
// go.
#pragma once

#include "sim/state.h"

// A placed prop, as a rectangle in a hash grid.
typedef struct {
    vec3s centre;
    vec2s axis; // its own X, on the ground
    int next;   // in its cell; -1 ends
} Footprint;

typedef struct {
    Sim *sim;
    const Scatter *rule;
    const Kind *kind;
    Pose frame;      // of the rule's area
    float y;         // the next takes the surface nearest to this height
    float highest_y; // of anything solid
    Bounds tipped;   // the kind's bounds after the rule's rotation
    vec3s half_size;
    float span_m;     // two props this far apart cannot touch
    float thinnest_m; // of any kind in the level
    float bulge_m;    // how far under its lowest point the physics takes it to reach
    LIST(Footprint) footprints;
    PlacementList placed;
    int64_t tries;
    int *cells; // each one more than the number of its first footprint
    uint32_t cell_mask;
} ScatterSpots;

ScatterSpots scatter_spots_begin(Sim *sim, const Scatter *rule, float highest_y);

// Places one more, if there is room. Unless it is `fussy`, the top of whatever covers the surface
// will do as well.
bool scatter_spots_try(ScatterSpots *scattering, vec2s at, float heading_rad, bool fussy);

// Takes them all up again.
void scatter_spots_clear(ScatterSpots *scattering);

// Adds those that are placed to the round, and frees the rest. Returns their count.
int scatter_spots_finish(ScatterSpots *scattering);
