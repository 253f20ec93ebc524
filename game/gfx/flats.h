// Triangles of one unlit colour each, which are gathered and then drawn in one call.
#pragma once

#include "core/memory.h"
#include "gfx/gpu.h"

typedef struct {
    vec3s position; // from the eye
    Color color;
} FlatCorner;

// Starts zeroed.
typedef struct {
    GpuPass pass;
    LIST(FlatCorner) corners;
} Flats;

bool flats_init(Flats *flats, Error *error);
void flats_destroy(Flats *flats);

// The corners go round it, either way.
void flats_add_quad(Flats *flats, const vec3s corners[4], Color color);

// Forgets them too, and returns the number of triangles. `grade` changes every colour.
int flats_draw(Flats *flats, const mat4s *view_projection, const mat4s *grade);
