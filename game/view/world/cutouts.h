// Drawn props, which have no mesh in the scene since they arrive during a round.
#pragma once

#include "gfx/lines.h"
#include "sim/sim.h"

void cutouts_add(Lines *lines, const Sim *sim, float blend);

// Just over one that waits to be rolled up, and over its parachute while it has one.
vec3s cutouts_label_place(const Sim *sim, const Gift *gift, float blend);
