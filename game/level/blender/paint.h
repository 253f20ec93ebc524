// Colours a scene that has no colours at all, where white props would be lost on a white floor.
#pragma once

#include "level/blender/objects.h"

// Once roles are settled. A scene with a picture or a colour anywhere is left alone.
void scene_paint_if_bare(LevelScene *scene);
