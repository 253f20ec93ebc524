// Cuts parts into the convex pieces that the physics takes, and measures those.
#pragma once

#include "level/part.h"
#include "physics/convex.h"

typedef LIST(Convex) ConvexList;

// Hollow and bent shapes become several pieces, so that a bowl holds its fruit.
void collider_add_part(const Part *part, Arena *arena, ConvexList *convexes);

// About how far those pieces can be from what is drawn, unless the part is faceted.
float collider_stray_m(const Part *part);
// How far the piece reaches along a unit direction.
float collider_reach(const Convex *convex, vec3s direction);
float collider_reach_of_all(const Convex *convexes, int count, vec3s direction);
Bounds collider_bounds(const Convex *convexes, int count);
