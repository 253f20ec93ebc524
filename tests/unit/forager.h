// A plain player for tests. It sees the round but steers only as a person can, by a direction
// relative to the camera, and keeps to the floor that the ball started on.
#pragma once

#include "sim/sim.h"

typedef struct Forager Forager;

Forager *forager_create(const Sim *sim);
void forager_destroy(Forager *forager);

// Right and forward.
vec2s forager_move(Forager *forager, const Sim *sim);
