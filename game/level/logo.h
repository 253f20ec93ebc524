// An exhibitor's picture, made ready to show: cut down to its artwork, and laid with a thin margin
// on a plain ground that it stands out from.
#pragma once

#include "level/model/image.h"
#include "physics/vector.h"

typedef struct {
    Image image;  // opaque; no pixels where there is no logo
    Color ground; // of its margin
} Logo;

bool logo_load(const char *path, Arena *arena, Logo *logo, Error *error);
