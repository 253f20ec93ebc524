// Props that fall roughly, at a tenth of what Bullet would take. Debris meets scenery and large
// props with its true shape, and all else as a capsule. It pushes no ball, and goes dormant where
// it stops.
#pragma once

#include "sim/state.h"

Capsule debris_capsule_of(const Kind *kind);
// Takes a dormant prop's body away. The pointer is good until the next is added or removed.
Debris *debris_add(Sim *sim, int index);
// The prop is then nowhere.
void debris_remove(Sim *sim, int index);
void debris_step(Sim *sim);
void debris_destroy(Sim *sim);
