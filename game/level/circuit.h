// A closed way that props go round: a level's "paths".
#pragma once

#include "core/json/node.h"
#include "core/memory.h"
#include "physics/vector.h"

// One that is not a loop is stored there and back.
typedef struct {
    const vec3s *points;      // the last is the first again
    const float *distances_m; // to each from the first
    int count;
    Bounds bounds;
    float half_width_m; // of the widest prop that follows it
    bool loops;
    float wait_s; // at each end, or at the first point of a loop
} Circuit;

bool circuit_read(Node path, Arena *arena, double scale, Circuit *circuit);

// The same way through other points, which end with the first again.
void circuit_set_points(Circuit *circuit, const vec3s *points, int count, Arena *arena);
// How far along it something is, that left from `start_m` at time 0 and waits at the stops.
double circuit_progress_m(const Circuit *circuit, float start_m, float speed, double seconds);
float circuit_length_m(const Circuit *circuit);

// Any distance will do, as it goes round.
vec3s circuit_point(const Circuit *circuit, double distance_m);

bool circuit_passes_within(const Circuit *circuit, vec3s point, float within_m);

// How far along it the point nearest to `point` is.
float circuit_nearest_m(const Circuit *circuit, vec3s point);
