#pragma once

#include <stdint.h>

// sRGB.
typedef struct {
    uint8_t r, g, b, a;
} Color;

// From 0 to 255, as the eye weighs the three.
static inline int color_lightness(Color color) {
    return (299 * color.r + 587 * color.g + 114 * color.b) / 1000;
}
