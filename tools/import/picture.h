// Pictures, through stb_image, libwebp, libavif and librsvg.
#pragma once

#include "core/file.h"
#include "level/model/image.h"

// From the header alone. Refuses a picture that is too large, calling it `name`.
bool picture_measure(FileData data, const char *name, Image *image, Error *why);

// The caller frees the pixels.
bool picture_decode(FileData data, const char *name, Image *image, Error *why);

// Scaled down where a side is over `longest_side`.
void picture_send(Image image, int longest_side);
