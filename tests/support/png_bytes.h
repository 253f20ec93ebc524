// PNG files of every sort, for tests. They are not compressed.
#pragma once

#include "core/memory.h"
#include "platform/paths.h"

#include <stdint.h>

typedef LIST(uint8_t) Bytes;

void bytes_add(Bytes *bytes, const void *more, size_t size);

enum { PNG_GREY = 0, PNG_RGB = 2, PNG_PALETTE = 3, PNG_GREY_ALPHA = 4, PNG_RGBA = 6 };

typedef struct {
    int width, height, depth, type;
    const uint8_t *rows; // as PNG packs them, without the filter's byte
    const uint8_t *palette, *palette_alpha;
    int palette_count;
} PngPicture;

// The caller frees the list.
Bytes png_bytes(PngPicture picture);

// Writes an RGBA picture in the scratch folder.
Path png_write(const char *name, int width, int height, const uint8_t *rgba);
