// Contact shadows: rounded patches in two flat bands, which cost the PNG stream far less than a
// gradient would.
#pragma once

#include "core/memory.h"
#include "gfx/gpu.h"
#include "physics/vector.h"

typedef struct {
    vec3s position;
    float strength;
    float rotation[4];
    vec2s half_middle;
    float inner_m, outer_m;
} ShadowPatch;

typedef struct {
    LIST(ShadowPatch) patches;
    GpuPass pass;
} Shadows;

bool shadows_init(Shadows *shadows, Error *error);
void shadows_destroy(Shadows *shadows);

// A patch in the pose's XZ plane. `roundness` runs from a rectangle (0) to an oval (1).
void shadows_add(Shadows *shadows, Pose pose, vec2s half_size, float roundness, float strength);

// Darkens what has been drawn so far, and forgets the patches.
void shadows_draw(Shadows *shadows, const mat4s *view_projection);
