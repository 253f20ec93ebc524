// The scenery's bodies, and the assemblies: scenery that a big enough ball takes as one prop.
#pragma once

#include "sim/state.h"

// Before any prop is added.
void scenery_add_all(Sim *sim);
void scenery_destroy(Sim *sim);

// Takes an assembly's scenery out of the world, or puts it back. Number 0 changes nothing.
void scenery_set_taken(Sim *sim, int number, bool is_taken);

// Whether it has gone with its assembly.
static inline bool scenery_is_taken(const Sim *sim, const Placement *piece) {
    return sim->assemblies[piece->assembly].is_taken;
}

// Whether it is an assembly's prop that is not to be seen, since the scenery still stands.
static inline bool scenery_stands_for(const Sim *sim, const Prop *prop) {
    return prop->placement.assembly && !sim->assemblies[prop->placement.assembly].is_taken;
}

// Fills `sim->nearby` with the props of up to that volume that are in or on an assembly's prop.
void scenery_list_contents(Sim *sim, int index, double up_to_m3);
