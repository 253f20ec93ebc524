// Holds the work of a tick to a budget, however many props are falling. Bullet has those nearest to
// a ball, the next thousands are debris, and any more wait their turn. It goes by counts alone, so
// a replay does the same on any machine.
#pragma once

#include "sim/state.h"

bool collapse_has_room_in_bullet(const Sim *sim);
// Whether a dormant prop that is disturbed is to be woken for Bullet.
bool collapse_is_exact(const Sim *sim, int prop);
// For one that is not: it becomes debris, unless it is still held up.
void collapse_undermine(Sim *sim, int index);
// The same, at some later call of collapse_drop_the_waiting.
void collapse_queue(Sim *sim, int index);
void collapse_drop_the_waiting(Sim *sim);
// Whether there is room for more debris, and this dormant prop may be some.
bool collapse_may_topple(const Sim *sim, int prop);
// At the end of the props' part of a tick.
void collapse_keep_to_budget(Sim *sim);
