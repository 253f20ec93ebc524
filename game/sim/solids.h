// Keeps spheres out of scenery and fixed props. Bullet's own continuous collision does not work on
// compound shapes, so fast bodies are swept here after each step.
#pragma once

#include "physics/physics.h"
#include "sim/state.h"

// Moves `centre` out of whatever the sphere overlaps. Returns false where there is no room for it.
bool solids_push_out(Physics *physics, vec3s *centre, float radius_m, Filter filter);

// Takes back the part of an awake body's last move that went through something, and the speed that
// took it there; what is left slides along the surface.
void solids_guard(Physics *physics, BodyId body, vec3s from, float radius_m, Filter filter);

// Scenery made of triangles has no inside that a distance query could find. This tells the space
// within a closed cupboard from that within a room.

// Whether a point is under the terrain, or the backs of one island's triangles are above a point
// and on all four sides of it. An island that is round the ball's start in this way is a room with
// its faces turned outward.
bool inside_shell_holds(const Sim *sim, vec3s point);
