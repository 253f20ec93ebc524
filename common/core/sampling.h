// How a picture is read between its pixels and past its edges.
#pragma once

#include <stdbool.h>

typedef enum { WRAP_CLAMP, WRAP_REPEAT, WRAP_MIRROR, WRAP_COUNT } Wrap;

typedef struct {
    Wrap across, down;
    bool is_blocky; // its pixels keep their edges when it is enlarged
} Sampling;

static const Sampling SAMPLING_TILED = {WRAP_REPEAT, WRAP_REPEAT, false};
