// Weights every vertex of a figurine to one palette of joints that the vertex shader can hold.
#pragma once

#include "level/model/baking.h"

// Fills in the casting's `bound` and `skinning`, and returns how many joints there are. Bones are
// numbered as in the file. Where there would be too many, some follow their parents: first those
// that are not `animated`, then the smallest of the rest, which `stilled_count` counts.
int joints_bind(Baking *baking, const bool *animated, Joint joints[FIGURINE_MOST_JOINTS],
                int *stilled_count);
