// Tells what is hidden behind what has been drawn so far, from the picture's own depths. It is
// exact for any shape and owes nothing to earlier frames, so nothing pops. It waits for the
// drawing, which costs next to nothing in software alone.
#pragma once

#include "core/memory.h"
#include "gfx/gpu.h"

// Where a thing may show: its tiles, of which there are none where it is off the picture.
typedef struct {
    int16_t left, foot, right, top; // the last two are past it
    uint32_t nearest;               // its least depth
} Outline;

// Starts zeroed.
typedef struct {
    Outline known;                   // the tiles that were read
    LIST(uint32_t) depths, farthest; // of those pixels, and of those tiles
} Occlusion;

// Of the box with this middle and these half edges, which are measured from the eye.
Outline occlusion_outline(Viewport viewport, const mat4s *view_projection, vec3s middle,
                          mat3s half_edges);
Outline occlusion_join(Outline a, Outline b);
void occlusion_read(Occlusion *occlusion, Viewport viewport, Outline part);
// For an outline within the part that was read.
bool occlusion_hides(const Occlusion *occlusion, Outline outline);
void occlusion_destroy(Occlusion *occlusion);
