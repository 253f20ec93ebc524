#include "level/model/hull.h"

#include "core/memory.h"
#include "physics/vector.h"
#include "platform/paths.h"

#include <libqhull_r/geom_r.h>

// Shares of the longest side, unless they say otherwise.
static const struct {
    float flat;            // thinner than this is only rounding
    float sheet;           // the thickness that a flat model is given
    float sheet_lift_m;    // keeps a flat model from flickering against the floor
    float close_enough;    // the collider may fall this far short of the hull
    float base_of_height;  // points this low make the base
    float steady_of_base;  // the centre of mass is over this much of the base
    float most_ballasting; // of the way from the centre to the base
} TUNING = {.flat = 1e-5f,
            .sheet = 0.01f,
            .sheet_lift_m = 1e-4f,
            .close_enough = 0.002f,
            .base_of_height = 0.02f,
            .steady_of_base = 0.7f,
            .most_ballasting = 0.8f};

enum { BASE_BEARINGS = 12, BALLAST_STEPS = 16 };

typedef LIST(vec3s) PointList;

typedef struct {
    PointList corners;
    LIST(vec4s) planes; // an outward normal, and the offset that makes it 0 on the face
    double volume, area;
    vec3s centre, broadest_normal;
} Wrapping;

static void wrapping_destroy(Wrapping *wrapping) {
    LIST_FREE(wrapping->corners);
    LIST_FREE(wrapping->planes);
}

static vec3s position_at(const vec3s *positions, size_t stride, int index) {
    return *(const vec3s *)((const char *)positions + stride * (size_t)index);
}

// Each face is the base of a tetrahedron whose tip is inside.
static void measure_faces(qhT *qh, Wrapping *wrapping) {
    const coordT *tip = qh->interior_point;
    double moment[3] = {0}, broadest = 0;
    facetT *facet;
    FORALLfacets {
        double area = fabs(qh_facetarea(qh, facet)), depth = -facet->offset;
        for (int axis = 0; axis < 3; axis++)
            depth -= facet->normal[axis] * tip[axis];
        double volume = area * depth / 3;
        for (int axis = 0; axis < 3; axis++) {
            double sum = tip[axis];
            for (int corner = 0; corner < 3; corner++)
                sum += SETelemt_(facet->vertices, corner, vertexT)->point[axis];
            moment[axis] += volume * sum / 4;
        }
        wrapping->volume += volume;
        wrapping->area += area;
        vec3s normal = v3(facet->normal[0], facet->normal[1], facet->normal[2]);
        LIST_PUSH(wrapping->planes, glms_vec4(normal, (float)facet->offset));
        wrapping->broadest_normal = area > broadest ? normal : wrapping->broadest_normal;
        broadest = fmax(broadest, area);
    }
    for (int axis = 0; axis < 3 && wrapping->volume > 0; axis++)
        wrapping->centre.raw[axis] = (float)(moment[axis] / wrapping->volume);
}

// Joggling (QJ) makes every face a triangle, even of flat input. Stopping at 30,000 corners (TA)
// bounds the work for a finely divided ball, and costs it under 0.1% of its volume.
static bool wrap(const vec3s *positions, size_t stride, int count, Wrapping *wrapping) {
    *wrapping = (Wrapping){0};
    int padded = count < 4 ? 4 : count;
    coordT *coordinates = memory_zeroed((size_t)padded, 3 * sizeof *coordinates);
    for (int i = 0; i < 3 * padded; i++)
        coordinates[i] = position_at(positions, stride, i / 3 % count).raw[i % 3];
    qhT *qh = memory_zeroed(1, sizeof *qh);
    FILE *unheard = fopen(PATHS_NOWHERE, "w");
    qh_zero(qh, unheard);
    char options[] = "qhull QJ Pp TA30000";
    bool wrapped = qh_new_qhull(qh, 3, padded, coordinates, False, options, NULL, unheard) == 0;
    if (wrapped) {
        measure_faces(qh, wrapping);
        vertexT *vertex;
        FORALLvertices {
            int index = qh_pointid(qh, vertex->point) % count;
            LIST_PUSH(wrapping->corners, position_at(positions, stride, index));
        }
    }
    int blocks_left, bytes_left;
    qh_freeqhull(qh, !qh_ALL);
    qh_memfreeshort(qh, &blocks_left, &bytes_left);
    if (unheard)
        fclose(unheard);
    free(qh);
    free(coordinates);
    return wrapped;
}

// It grows upward, so that a flat floor stays where it is put.
static bool thicken(Wrapping *wrapping, float size_m) {
    vec3s normal = wrapping->broadest_normal;
    normal = normal.y < 0 ? glms_vec3_negate(normal) : normal;
    float thickness_m = TUNING.sheet * size_m,
          below_m = fminf(TUNING.sheet_lift_m, thickness_m / 2);
    below_m = normal.y > 0.5f ? below_m : thickness_m / 2;
    PointList both_sides = {0};
    LIST_EACH (corner, wrapping->corners) {
        LIST_PUSH(both_sides, v3_along(*corner, normal, -below_m));
        LIST_PUSH(both_sides, v3_along(*corner, normal, thickness_m - below_m));
    }
    wrapping_destroy(wrapping);
    bool wrapped =
        both_sides.count > 0 && wrap(both_sides.items, sizeof(vec3s), both_sides.count, wrapping);
    LIST_FREE(both_sides);
    return wrapped;
}

static void add_point(Hull *hull, vec3s point) {
    for (int i = 0; i < hull->point_count; i++) {
        if (glms_vec3_eqv(hull->points[i], point))
            return;
    }
    hull->points[hull->point_count++] = point;
}

// Of the points that are no higher than `up_to_y`.
static vec3s farthest(const vec3s *points, size_t stride, int count, vec3s direction,
                      float up_to_y) {
    vec3s best = V3_ZERO;
    float most = -INFINITY;
    for (int i = 0; i < count; i++) {
        vec3s point = position_at(points, stride, i);
        float reach = glms_vec3_dot(point, direction);
        if (point.y <= up_to_y && reach > most) {
            best = point;
            most = reach;
        }
    }
    return best;
}

static void add_extremes(Hull *hull, const vec3s *points, size_t stride, int count) {
    for (int side = 0; side < 6; side++) {
        vec3s direction = V3_ZERO;
        direction.raw[side / 2] = side % 2 ? 1 : -1;
        add_point(hull, farthest(points, stride, count, direction, INFINITY));
    }
}

static Bounds bounds_of(const Hull *hull) {
    Bounds bounds = bounds_empty();
    for (int i = 0; i < hull->point_count; i++)
        bounds = bounds_including(bounds, hull->points[i]);
    return bounds;
}

// Whether a centre of mass is well inside the base, which runs anticlockwise seen from above.
static bool is_steady(const Hull *base, vec3s middle, vec3s centre) {
    vec3s leaning = v3_along(middle, glms_vec3_sub(centre, middle), 1 / TUNING.steady_of_base);
    for (int i = 0; i < base->point_count; i++) {
        vec3s edge = glms_vec3_sub(base->points[(i + 1) % base->point_count], base->points[i]);
        if (glms_vec3_cross(edge, glms_vec3_sub(leaning, base->points[i])).y <= 0)
            return false;
    }
    return true;
}

// Feet that are nearly level are made so. A hull's own centre is often beside its base, as a
// flag's is; then the base is weighted, as the real thing's would be.
static void add_base(Hull *hull, const vec3s *points, size_t stride, int count) {
    Bounds bounds = bounds_of(hull);
    float up_to_y = bounds.min.y + TUNING.base_of_height * bounds_size(bounds).y;
    Hull base = {0};
    for (int i = 0; i < BASE_BEARINGS; i++) {
        vec3s bearing = heading_forward(2 * GLM_PIf * ((float)i + 0.5f) / BASE_BEARINGS);
        vec3s foot = farthest(points, stride, count, bearing, up_to_y);
        add_point(&base, v3(foot.x, bounds.min.y, foot.z));
    }
    vec3s middle = V3_ZERO;
    for (int i = 0; i < base.point_count; i++) {
        middle = glms_vec3_lerp(middle, base.points[i], 1 / (float)(i + 1));
        add_point(hull, base.points[i]);
    }
    for (int step = 0; step <= BALLAST_STEPS; step++) {
        vec3s centre = glms_vec3_lerp(hull->centre, middle,
                                      TUNING.most_ballasting * (float)step / BALLAST_STEPS);
        if (is_steady(&base, middle, centre)) {
            hull->centre = centre;
            return;
        }
    }
}

// Adds the corner that sticks out farthest from the points so far, if any does by `least_m`.
static bool add_farthest_out(Hull *hull, PointList *corners, float least_m) {
    Wrapping so_far;
    wrap(hull->points, sizeof(vec3s), hull->point_count, &so_far);
    vec3s best = V3_ZERO;
    float most_m = 0;
    int still_out = 0;
    LIST_EACH (corner, *corners) {
        float out_m = 0;
        LIST_EACH (plane, so_far.planes)
            out_m = glm_max(out_m, glms_vec3_dot(glms_vec3(*plane), *corner) + plane->w);
        best = out_m > most_m ? *corner : best;
        most_m = glm_max(most_m, out_m);
        if (out_m > least_m)
            corners->items[still_out++] = *corner;
    }
    corners->count = still_out;
    wrapping_destroy(&so_far);
    int count_before = hull->point_count;
    if (still_out > 0)
        add_point(hull, best);
    return hull->point_count > count_before;
}

bool hull_build(const vec3s *positions, size_t stride, int count, Hull *hull) {
    *hull = (Hull){0};
    add_extremes(hull, positions, stride, count);
    float size_m = glms_vec3_max(bounds_size(bounds_of(hull)));
    Wrapping whole = {0};
    bool built = size_m > 0 && wrap(positions, stride, count, &whole) &&
                 whole.area > TUNING.flat * size_m * size_m;
    if (built && whole.volume < whole.area / 2 * TUNING.flat * size_m) {
        built = thicken(&whole, size_m);
        positions = whole.corners.items;
        stride = sizeof(vec3s);
        count = whole.corners.count;
        hull->point_count = 0;
        add_extremes(hull, positions, stride, count);
    }
    if (built) {
        hull->volume_m3 = whole.volume;
        hull->centre = whole.centre;
        add_base(hull, positions, stride, count);
        float least_m = fminf(TUNING.close_enough * size_m, (float)(whole.volume / whole.area / 4));
        while (hull->point_count < HULL_MOST_POINTS &&
               add_farthest_out(hull, &whole.corners, least_m))
            continue;
    }
    wrapping_destroy(&whole);
    return built;
}
