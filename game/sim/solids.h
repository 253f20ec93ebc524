// Keeps spheres out of scenery and fixed props. Bullet's own continuous collision does not work on
// compound shapes, so fast bodies are swept here after each step.
#pragma once

#include "physics/physics.h"

// Moves `centre` out of whatever the sphere overlaps. Returns false where there is no room for it.
bool solids_push_out(Physics *physics, vec3s *centre, float radius_m, Filter filter);

// Takes back the part of an awake body's last move that went through something, and the speed that
// took it there; what is left slides along the surface.
void solids_guard(Physics *physics, BodyId body, vec3s from, float radius_m, Filter filter);
