#include "level/mesh/tessellate.h"

#include "level/mesh/outline.h"

// Corners that repeat (at a lathe's axis) are dropped, and with them a face of no area.
static void add_face(Surface *surface, const int *corners, int count, bool reversed) {
    int start = surface->corners.count;
    for (int i = 0; i < count; i++) {
        int at = reversed ? count - 1 - i : i;
        if (corners[at] != corners[(at + 1) % count])
            LIST_PUSH(surface->corners, corners[at]);
    }
    if (surface->corners.count - start >= 3)
        LIST_PUSH(surface->ends, surface->corners.count);
    else
        surface->corners.count = start;
}

static void add_quad(Surface *surface, int a, int b, int c, int d) {
    add_face(surface, (int[]){a, b, c, d}, 4, false);
}

// For the faces of a convex shape round the origin, which need not be listed in any one direction.
static void add_outward_face(Surface *surface, const int *corners, int count) {
    const vec3s *points = surface->points.items;
    vec3s normal = glms_vec3_cross(glms_vec3_sub(points[corners[1]], points[corners[0]]),
                                   glms_vec3_sub(points[corners[2]], points[corners[0]]));
    add_face(surface, corners, count, glms_vec3_dot(normal, points[corners[0]]) < 0);
}

// Bit `axis` of a corner's number says which end of that axis it is at. A bevelled corner is three
// points, one on each face that meets there.
static void tessellate_box(vec3s size, float bevel, Surface *surface) {
    int per_corner = bevel > 0 ? 3 : 1;
    for (int corner = 0; corner < 8; corner++) {
        for (int face = 0; face < per_corner; face++) {
            vec3s point;
            for (int axis = 0; axis < 3; axis++)
                point.raw[axis] = (corner >> axis & 1 ? 1 : -1) *
                                  (size.raw[axis] / 2 - (axis == face ? 0 : bevel * 0.999f));
            LIST_PUSH(surface->points, point);
        }
        if (bevel > 0)
            add_outward_face(surface, (int[]){corner * 3, corner * 3 + 1, corner * 3 + 2}, 3);
    }
    for (int axis = 0; axis < 3; axis++) {
        int u = (axis + 1) % 3, v = (axis + 2) % 3;
        const int round[] = {0, 1 << u, 1 << u | 1 << v, 1 << v};
        for (int end = 0; end < 2; end++) {
            int face[4];
            for (int i = 0; i < 4; i++)
                face[i] = (round[i] | end << axis) * per_corner + axis % per_corner;
            add_outward_face(surface, face, 4);
        }
        for (int edge = 0; edge < 4 && bevel > 0; edge++) {
            int low = round[edge] * 3, high = (round[edge] | 1 << axis) * 3;
            add_outward_face(surface, (int[]){low + u, low + v, high + v, high + u}, 4);
        }
    }
}

vec3s tessellate_revolve(vec2s profile_point, float turns) {
    float angle = 2 * GLM_PIf * turns;
    return v3(profile_point.x * sinf(angle), profile_point.y, profile_point.x * cosf(angle));
}

static void add_cap(Surface *surface, int first, int sides, bool reversed) {
    int corners[OUTLINE_MAX_POINTS] = {0};
    for (int side = 0; side < sides; side++)
        corners[side] = first + side;
    add_face(surface, corners, sides, reversed);
}

static void tessellate_lathe(const vec2s *profile, int count, int sides, Surface *surface) {
    int first[OUTLINE_MAX_POINTS];
    for (int i = 0; i < count; i++) {
        first[i] = surface->points.count;
        // Half a side round, so that a flat faces the front and four sides make a box.
        for (int side = 0; side < (profile[i].x > 0 ? sides : 1); side++)
            LIST_PUSH(surface->points, tessellate_revolve(profile[i], (side + 0.5f) / sides));
    }
    for (int a = 0; a < count; a++) {
        int b = (a + 1) % count, a_turns = profile[a].x > 0, b_turns = profile[b].x > 0;
        if (a_turns != b_turns && profile[a].y == profile[b].y) {
            add_cap(surface, first[a_turns ? a : b], sides, b_turns);
            continue;
        }
        for (int side = 0; side < sides; side++) {
            int next = (side + 1) % sides;
            add_quad(surface, first[a] + side * a_turns, first[a] + next * a_turns,
                     first[b] + next * b_turns, first[b] + side * b_turns);
        }
    }
}

static void tessellate_sphere(vec3s size, int sides, Surface *surface) {
    int bands = sides <= 4 ? 2 : (sides + 2) / 4 * 2;
    vec2s profile[OUTLINE_MAX_POINTS];
    for (int i = 0; i <= bands; i++) {
        float angle = GLM_PIf * i / bands;
        profile[i] = (vec2s){{i % bands ? sinf(angle) / 2 : 0, -cosf(angle) / 2}};
    }
    tessellate_lathe(profile, bands + 1, sides, surface);
    LIST_EACH (point, surface->points)
        *point = glms_vec3_mul(*point, size);
}

static vec3s span_direction(const Shape *tube, int span) {
    span = (int)glm_clamp(span, 0, tube->point_count - 2);
    return glms_vec3_normalize(glms_vec3(glms_vec4_sub(tube->path[span + 1], tube->path[span])));
}

static vec3s perpendicular_to(vec3s direction, vec3s preferred) {
    vec3s across = v3_in_plane(preferred, direction);
    if (glms_vec3_norm(across) < 0.01f)
        across = v3_in_plane(fabsf(direction.x) < 0.9f ? v3(1, 0, 0) : V3_UP, direction);
    return glms_vec3_normalize(across);
}

static void tessellate_tube(const Shape *tube, int sides, Surface *surface) {
    vec3s up = V3_UP; // carried from ring to ring, so that the tube does not twist
    for (int i = 0; i < tube->point_count; i++) {
        vec3s along = glms_vec3_add(span_direction(tube, i - 1), span_direction(tube, i));
        along =
            glms_vec3_norm(along) > 0.01f ? glms_vec3_normalize(along) : span_direction(tube, i);
        up = perpendicular_to(along, up);
        vec3s across = glms_vec3_cross(along, up);
        for (int side = 0; side < sides; side++) {
            vec3s rim = tessellate_revolve((vec2s){{tube->path[i].w, 0}}, (side + 0.5f) / sides);
            LIST_PUSH(surface->points,
                      v3_along(v3_along(glms_vec3(tube->path[i]), up, -rim.z), across, -rim.x));
            int ring = i * sides, next = (side + 1) % sides;
            if (i > 0)
                add_quad(surface, ring - sides + side, ring - sides + next, ring + next,
                         ring + side);
        }
    }
    add_cap(surface, 0, sides, true);
    add_cap(surface, surface->points.count - sides, sides, false);
}

// Leaves out the points of the path that it barely bends or swells at.
static void tessellate_straightened_tube(const Shape *tube, int sides, float tolerance,
                                         Surface *surface) {
    LIST(vec4s) path = {0};
    for (int i = 0; i < tube->point_count; i++) {
        vec4s point = tube->path[i];
        if (path.count > 0 && i < tube->point_count - 1) {
            vec4s before = path.items[path.count - 1], after = tube->path[i + 1];
            float behind = glms_vec4_distance(before, point),
                  ahead = glms_vec4_distance(point, after);
            if (glms_vec4_distance(
                    point, glms_vec4_lerp(before, after, behind / (behind + ahead))) < tolerance)
                continue;
        }
        LIST_PUSH(path, point);
    }
    tessellate_tube(&(Shape){.path = path.items, .point_count = path.count}, sides, surface);
    LIST_FREE(path);
}

// The front's points come first, then the back's.
static void tessellate_extrusion(const Shape *shape, Surface *surface) {
    int count = shape->point_count;
    for (int i = 0; i < 2 * count; i++) {
        vec2s point = shape->outline[i % count];
        LIST_PUSH(surface->points, v3(point.x, point.y, shape->size.z / (i < count ? 2 : -2)));
    }
    for (int i = 0; i < count; i++)
        add_quad(surface, i, i + count, (i + 1) % count + count, (i + 1) % count);

    for (int piece = 0; piece < shape->piece_count; piece++) {
        const int *front = shape->piece_corners + shape->piece_starts[piece];
        int length = shape->piece_starts[piece + 1] - shape->piece_starts[piece];
        int back[OUTLINE_MAX_POINTS];
        for (int i = 0; i < length; i++)
            back[i] = front[i] + count;
        add_face(surface, front, length, false);
        add_face(surface, back, length, true);
    }
}

// Drops the points of a profile that stand less than `tolerance` off the line of their neighbours.
static int simplify(const Shape *shape, float tolerance, vec2s *kept) {
    int count = 0;
    for (int i = 0; i < shape->point_count; i++) {
        vec2s point = shape->outline[i], after = shape->outline[(i + 1) % shape->point_count];
        bool needed = count == 0 || point.x == 0 || after.x == 0 || kept[count - 1].x == 0 ||
                      fabs(outline_turn(kept[count - 1], point, after)) >=
                          tolerance * glms_vec2_distance(kept[count - 1], after);
        if (needed || count + shape->point_count - i <= 4)
            kept[count++] = point;
    }
    return count;
}

void tessellate(const Shape *shape, int sides, float least_detail_m, Surface *surface) {
    surface->points.count = surface->corners.count = surface->ends.count = 0;
    vec2s profile[OUTLINE_MAX_POINTS];
    switch (shape->type) {
    case SHAPE_BOX:
        tessellate_box(shape->size, shape->bevel_m >= least_detail_m ? shape->bevel_m : 0, surface);
        break;
    case SHAPE_SPHERE:
        tessellate_sphere(shape->size, sides, surface);
        break;
    case SHAPE_CYLINDER:
    case SHAPE_LATHE:
        tessellate_lathe(profile, simplify(shape, least_detail_m / 2, profile), sides, surface);
        break;
    case SHAPE_TUBE:
        tessellate_straightened_tube(shape, sides, least_detail_m / 2, surface);
        break;
    case SHAPE_EXTRUSION:
        tessellate_extrusion(shape, surface);
        break;
    }
}

void tessellate_disc(vec3s size, int axis, int sides, Surface *surface) {
    static const vec2s PROFILE[] = {{{0, -0.5f}}, {{0.5f, -0.5f}}, {{0.5f, 0.5f}}, {{0, 0.5f}}};
    surface->points.count = surface->corners.count = surface->ends.count = 0;
    tessellate_lathe(PROFILE, COUNT_OF(PROFILE), sides, surface);
    versors upright = glms_quat(axis == 1 ? 0 : GLM_PI_2f, axis != 0, 0, axis == 0);
    LIST_EACH (point, surface->points)
        *point = glms_vec3_mul(glms_quat_rotatev(upright, *point), size);
}

void tessellate_free(Surface *surface) {
    LIST_FREE(surface->points);
    LIST_FREE(surface->corners);
    LIST_FREE(surface->ends);
}
