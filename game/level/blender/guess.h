// Settles what a scene left unsaid, from the props that it has: the ball's size and place, the
// ratio, the growth and the goal. It leaves a note of what it chose.
#pragma once

#include "level/json/base_chain.h"
#include "level/level.h"

// Does nothing unless the level, or its deepest base, is a scene. `scale` is the level's.
void guess_the_rest(Level *level, const BaseChain *base_chain, double scale);
