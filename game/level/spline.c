#include "level/spline.h"

// Half the way from the point before to the point after; at an end, the end span itself.
static vec4s tangent_at(const vec4s *points, int count, int index) {
    int before = index > 0 ? index - 1 : 0, after = index < count - 1 ? index + 1 : index;
    return glms_vec4_divs(glms_vec4_sub(points[after], points[before]), after - before);
}

vec4s spline_point(const vec4s *points, int count, float position) {
    int span = (int)glm_clamp(floorf(position), 0, count - 2);
    vec4s leaving = tangent_at(points, count, span), arriving = tangent_at(points, count, span + 1);
    vec4s point;
    for (int i = 0; i < 4; i++)
        point.raw[i] = glm_hermite(position - span, points[span].raw[i], leaving.raw[i],
                                   arriving.raw[i], points[span + 1].raw[i]);
    return point;
}
