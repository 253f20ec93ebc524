// Gives a figurine the part of its file's skeleton that moves it, and its sets and clips.
#pragma once

#include "level/model/baking.h"

// Reads a definition's "sets" and "clip". Fills in the figurine's `rig` and `clips` and the
// casting's `bound` and `skinning`, unless it has neither a skin nor a clip.
bool rigging_read(Baking *baking, Node definition, Arena *arena, Figurine *figurine);
