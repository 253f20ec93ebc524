// Short pieces of JSON, written as a person would write them.
#pragma once

#include "physics/vector.h"

typedef struct {
    char text[6144];
} Snippet;

Snippet snippet(const char *format, ...) __attribute__((format(printf, 1, 2)));
void snippet_add(Snippet *whole, const char *format, ...) __attribute__((format(printf, 2, 3)));

// In quotes, and cut at 1,000 bytes.
Snippet snippet_text(const char *text);
// To four significant digits.
Snippet snippet_number(double value);
// Whole where it nearly is, and from -180 to 180.
Snippet snippet_degrees(float radians);

// How a level's lengths are written.
typedef struct {
    double scale;  // the level's, which they are divided by
    double step_m; // that they are rounded to
} LengthStyle;

Snippet snippet_length(LengthStyle style, double metres);
Snippet snippet_point(LengthStyle style, vec3s point);
Snippet snippet_xz(LengthStyle style, vec2s point);
Snippet snippet_xz_list(LengthStyle style, const vec2s *points, int count);

static inline vec2s xz_of(vec3s point) {
    return (vec2s){{point.x, point.z}};
}

static inline vec3s at_height(vec2s xz, float y) {
    return v3(xz.x, y, xz.y);
}
