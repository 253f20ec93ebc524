// Turns a shape into flat faces, in the shape's own frame.
#pragma once

#include "core/memory.h"
#include "level/shape.h"

// Convex faces, anticlockwise from outside. Face i is corners[ends[i - 1]] up to corners[ends[i]].
typedef struct {
    LIST(vec3s) points;
    LIST(int) corners;
    LIST(int) ends;
} Surface;

// Replaces what `surface` held. A round shape gets `sides`, and a tube's points come as one ring of
// them for each point of its path. Detail smaller than `least_detail_m` may be left out.
void tessellate(const Shape *shape, int sides, float least_detail_m, Surface *surface);

// An ellipsoid that is all but flat along one axis, as a disc.
void tessellate_disc(vec3s size, int axis, int sides, Surface *surface);

void tessellate_free(Surface *surface);

// A point of a lathe's profile, `turns` of a full circle round from the front (+Z).
vec3s tessellate_revolve(vec2s profile_point, float turns);
