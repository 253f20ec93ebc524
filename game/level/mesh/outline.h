// Flat closed outlines: checked, measured, and cut into convex pieces.
#pragma once

#include "physics/vector.h"

enum { OUTLINE_MAX_POINTS = 136 };

// Piece i is corners[starts[i]] up to corners[starts[i + 1]], as indices into the outline.
typedef struct {
    int count;
    int starts[OUTLINE_MAX_POINTS];
    int corners[3 * OUTLINE_MAX_POINTS];
} OutlinePieces;

// Drops points that make no corner, turns the outline anticlockwise, and returns the new count.
int outline_tidy(vec2s *points, int count);

// Touching counts too: an outline can pass through itself at a corner.
bool outline_meets_itself(const vec2s *points, int count);

// Positive when anticlockwise.
double outline_area(const vec2s *points, int count);

// Positive where a, b, c turn left.
double outline_turn(vec2s a, vec2s b, vec2s c);

// Needs a tidy outline that does not meet itself.
void outline_split(const vec2s *points, int count, OutlinePieces *pieces);
