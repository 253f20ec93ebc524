// SVG pictures.
#pragma once

#include "core/file.h"
#include "level/model/image.h"

bool svg_is_one(FileData data);
// Its size, and its pixels too where they are wanted. The caller frees those.
bool svg_read(FileData data, const char *name, bool wants_pixels, Image *image, Error *why);
