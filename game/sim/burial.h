// Scenery made of triangles has no inside that a distance query could find. This tells the space
// within a closed cupboard from that within a room.
#pragma once

#include "sim/state.h"

// Whether the backs of one island's triangles are above a point and on all four sides of it. An
// island that is round the ball's start in this way is a room with its faces turned outward.
bool burial_holds(const Sim *sim, vec3s point);
