// Finds the ball a place to start in a scene that marks none.
#pragma once

#include "level/blender/objects.h"
#include "level/level.h"

// Puts it on open scenery near the height `props_y`, with the props ahead of it.
void guess_start(Level *level, const LevelScene *scene, double scale, float props_y);
