#include "level/region.h"

#include "level/json/fields.h"
#include "level/mesh/outline.h"

enum { MOST_CORNERS = 128 };

static vec2s read_point(Node node, double scale) {
    vec2s point = {0};
    node_numbers(node, FIELD_POSITION, 2, point.raw);
    point = glms_vec2_scale(point, (float)scale);
    fields_expect_in_world(node, v3(point.x, 0, point.y));
    return point;
}

static Region of_corners(const vec2s *corners, int count, Arena *arena) {
    Region region = {corners[0], corners[0],
                     arena_copy(arena, corners, (size_t)count, sizeof *corners), count};
    for (int i = 1; i < count; i++) {
        region.min = glms_vec2_minv(region.min, corners[i]);
        region.max = glms_vec2_maxv(region.max, corners[i]);
    }
    return region;
}

static Region read_area(Node area, double scale, Arena *arena) {
    if (node_count(area) != 2)
        node_fail(area, "should be two [x, z] corners, such as [[-1, -1], [1, 1]]");
    vec2s a = read_point(node_at(area, 0), scale), b = read_point(node_at(area, 1), scale);
    return of_corners((vec2s[]){a, {{b.x, a.y}}, b, {{a.x, b.y}}}, 4, arena);
}

static Region read_circle(Node circle, double scale) {
    node_expect_keys(circle, "at radius");
    vec2s centre = read_point(node_get(circle, "at"), scale);
    float radius_m =
        (float)(scale * node_number(node_require(circle, "radius", "2"), FIELD_SIZE, 1));
    fields_expect_in_world(circle, v3(fabsf(centre.x) + radius_m, 0, fabsf(centre.y) + radius_m));
    return (Region){glms_vec2_subs(centre, radius_m), .max = glms_vec2_adds(centre, radius_m)};
}

static Region read_polygon(Node polygon, double scale, Arena *arena) {
    vec2s corners[MOST_CORNERS] = {0};
    int count = node_count(polygon);
    if (count < 3 || count > MOST_CORNERS)
        node_fail(polygon, "has %d points: give 3 to %d, each an [x, z]", count, MOST_CORNERS);
    NODE_EACH (corner, polygon)
        corners[corner.index] = read_point(corner, scale);
    count = node_ok(polygon) ? outline_tidy(corners, count) : 0;
    if (node_ok(polygon) && (count < 3 || outline_meets_itself(corners, count)))
        node_fail(polygon,
                  "crosses itself or encloses nothing: list its points in order round the edge");
    return node_ok(polygon) ? of_corners(corners, count, arena) : (Region){0};
}

Region region_read(Node entry, double scale, Arena *arena) {
    Node circle = node_get(entry, "circle"), polygon = node_get(entry, "polygon");
    if (node_present(circle) + node_present(polygon) + node_present(node_get(entry, "area")) > 1)
        node_fail(entry, "has more than one of area, circle and polygon: keep one");
    if (node_present(circle))
        return read_circle(circle, scale);
    if (node_present(polygon))
        return read_polygon(polygon, scale, arena);
    return read_area(node_require(entry, "area", "[[-1, -1], [1, 1]]"), scale, arena);
}

static vec2s moved(vec2s point, Pose frame) {
    vec3s at = pose_apply(frame, v3(point.x, 0, point.y));
    return (vec2s){{at.x, at.z}};
}

Region region_moved(Region region, Pose frame, Arena *arena) {
    if (!region.corners) {
        vec2s centre = glms_vec2_lerp(region.min, region.max, 0.5f),
              shift = glms_vec2_sub(moved(centre, frame), centre);
        return (Region){glms_vec2_add(region.min, shift), .max = glms_vec2_add(region.max, shift)};
    }
    vec2s corners[MOST_CORNERS] = {0};
    for (int i = 0; i < region.count; i++)
        corners[i] = moved(region.corners[i], frame);
    return of_corners(corners, region.count, arena);
}

float region_distance_m(const Region *region, vec2s point) {
    if (!region->corners)
        return glms_vec2_distance(point, glms_vec2_lerp(region->min, region->max, 0.5f)) -
               (region->max.x - region->min.x) / 2;
    float least_m2 = INFINITY;
    bool is_inside = false;
    for (int i = 0; i < region->count; i++) {
        vec2s from = region->corners[i], to = region->corners[(i + 1) % region->count];
        vec2s edge = glms_vec2_sub(to, from), offset = glms_vec2_sub(point, from);
        float share =
            glm_clamp_zo(glms_vec2_dot(offset, edge) / fmaxf(glms_vec2_norm2(edge), FLT_MIN));
        least_m2 = fminf(least_m2, glms_vec2_distance2(offset, glms_vec2_scale(edge, share)));
        if ((from.y > point.y) != (to.y > point.y) && offset.x < edge.x * offset.y / edge.y)
            is_inside = !is_inside;
    }
    return is_inside ? -sqrtf(least_m2) : sqrtf(least_m2);
}
