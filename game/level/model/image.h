// Pictures from strangers. They are decoded in another process, so a bad one harms nothing.
#pragma once

#include "core/error.h"
#include "core/memory.h"

#include <stdint.h>

enum { IMAGE_MAX_SIDE = 8192 };

typedef struct {
    int width, height;
    const uint8_t *rgba; // top row first; not premultiplied
} Image;

// PNG, JPEG, WebP, AVIF or SVG, of any bit depth, with a palette or alpha or neither. One with a
// side over `longest_side` is scaled down to that.
bool image_load(const char *path, int longest_side, Arena *arena, Image *image, Error *error);

// The same refusals of a file that is no picture or too large, from its header alone.
bool image_check(const char *path, Error *error);
