// The convex hull of a model: its measurements, and a few points that stand for it in the physics.
#pragma once

#include "physics/vector.h"

#include <stddef.h>

enum { HULL_MOST_POINTS = 56 };

typedef struct {
    double volume_m3; // of the whole hull; a flat one is given some thickness
    vec3s centre;     // of mass, moved toward the base where it would otherwise topple
    vec3s points[HULL_MOST_POINTS]; // as wide, deep and high as the whole, with a level base
    int point_count;
} Hull;

// Each position is `stride` bytes after the last. Fails where they all lie on one line.
bool hull_build(const vec3s *positions, size_t stride, int count, Hull *hull);
