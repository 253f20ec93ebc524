#pragma once

#include <stdint.h>

// sRGB.
typedef struct {
    uint8_t r, g, b, a;
} Color;
