// Makes the triangles that a model collides as when it is scenery.
#pragma once

#include "level/model/figurine.h"
#include "physics/convex.h"

// A very fine model is simplified, as far as it can be without moving its surface by `slack_m`.
// NULL where no triangle has any area.
const Shell *collision_mesh_build(const Figurine *figurine, float slack_m, Arena *arena);
