// A smooth curve (Catmull-Rom) through a list of points.
#pragma once

#include "space/space.h"

// `position` runs from 0 to count - 1, and meets a point at each whole number. Needs two points.
vec4s spline_point(const vec4s *points, int count, float position);
