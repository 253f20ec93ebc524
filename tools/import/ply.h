// What assimp would misread in a PLY file, or read in part and in silence.
#pragma once

#include "core/file.h"

// Refuses one that is cut short or has no faces.
void ply_check(FileData data);
