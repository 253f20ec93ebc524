// The outer edge of what a pen covers and encloses. Going by way of a bitmap means that a line
// which crosses itself, or never closes, is no special case.
#pragma once

#include "physics/vector.h"

enum { SILHOUETTE_POINTS = 240 };

// `line` is within 0..1 each way, and `pen`, a radius, is 0.08 at most. The edge's points are
// evenly spaced. Returns the area.
float silhouette_trace(const vec2s *line, int count, bool is_closed, float pen,
                       vec2s edge[SILHOUETTE_POINTS]);
