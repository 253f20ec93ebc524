// STL files as they are really written, made fit for assimp.
#pragma once

#include "core/file.h"

// Refuses one that is cut short or has too many triangles, and mends the rest in place.
void stl_prepare(FileData *data);
