// The triangles that a patch of terrain is drawn with.
#pragma once

#include "level/mesh/mesh.h"

// The foot of the cliff that is drawn round it.
float terrain_mesh_base_y(const Terrain *terrain);
// Detail 0 is the very ground that the ball rolls on. Each further one has cells twice as wide, or
// keeps those of the last where it would stray over `slack_m`.
Mesh terrain_mesh_add(MeshSet *set, const Kind *patch_kind, int detail, float slack_m);
