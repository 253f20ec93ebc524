// A scatter rule's picture, as the places where props may go.
#pragma once

#include "level/part.h"

#define STENCIL_KEYS "image invert heading"

// It covers the rule's area: rows run from the least Z, and each from the least X.
typedef struct {
    int width, height;
    const bool *painted;
    int painted_count; // at least one
} Stencil;

// NULL where the rule has no image, or after failing. The file joins `sources` even then.
const Stencil *stencil_read(Node rule, Arena *arena, PathList *sources);

uint64_t stencil_hash(const Stencil *stencil, uint64_t hash);
