// An area of the ground, as scatter is given it: two corners, a circle or a polygon.
#pragma once

#include "core/json/node.h"
#include "core/memory.h"
#include "physics/vector.h"

#define REGION_KEYS "area circle polygon"

// Each point is an [x, z].
typedef struct {
    vec2s min, max;
    const vec2s *corners; // NULL for the circle that fits between `min` and `max`
    int count;
} Region;

// From the one of those keys that `entry` has. `scale` is the level's.
Region region_read(Node entry, double scale, Arena *arena);
// The same area, moved and turned about Y.
Region region_moved(Region region, Pose frame, Arena *arena);
// From its edge; negative inside.
float region_distance_m(const Region *region, vec2s point);
