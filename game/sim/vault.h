// Long props on the ball. When one comes round to the ground, the ball goes up and over it like a
// pole vaulter, and it wears in a little. They meet nothing but the ground, and they give way to a
// ball that is idle or has no room to rise, so none can pin it.
#pragma once

#include "sim/state.h"

// After the drive.
void vault_lift(Sim *sim, Ball *ball);
// After the ball has moved: finds what each must be drawn above.
void vault_find_ground(Sim *sim, Ball *ball);
// Pushes a rider's pose up, as far as it would otherwise be drawn inside the ground.
Pose vault_clear_of_ground(const Ball *ball, const Rider *rider, Pose pose, float scale);
