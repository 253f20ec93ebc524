// Repeats an entry: a row, a ring, a grid, a pyramid, or along a curve.
#pragma once

#include "core/json/node.h"
#include "core/memory.h"
#include "physics/vector.h"

#define PATTERN_KEYS "at heading rotate row ring grid pyramid curve spin"

typedef LIST(Pose) PoseList;

// Fills `copies` with the pose of each copy: the entry's "at" and "heading" move the whole pattern,
// then "spin" and "rotate" turn each copy in place. An entry with no pattern is one copy.
// More than `most` copies is refused before any is made; `limit` says what the limit is.
bool pattern_read(Node entry, int most, const char *limit, PoseList *copies);

// A smooth curve (Catmull-Rom) through a list of points.

// `position` runs from 0 to count - 1, and meets a point at each whole number. Needs two points.
vec4s spline_point(const vec4s *points, int count, float position);
