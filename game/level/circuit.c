#include "level/circuit.h"

#include "core/memory.h"
#include "level/json/fields.h"

enum { MOST_POINTS = 256, CORNER_STEPS = 6 };

typedef LIST(vec3s) PathPoints;

// A curve that leaves one side and joins the other, at most half-way along each.
static void round_corner(PathPoints *out, vec3s before, vec3s corner, vec3s after, float cut_m) {
    vec3s from =
        glms_vec3_add(corner, v3_at_most(glms_vec3_divs(glms_vec3_sub(before, corner), 2), cut_m));
    vec3s to =
        glms_vec3_add(corner, v3_at_most(glms_vec3_divs(glms_vec3_sub(after, corner), 2), cut_m));
    for (int step = 0; step <= CORNER_STEPS; step++) {
        float share = (float)step / CORNER_STEPS;
        LIST_PUSH(*out, glms_vec3_lerp(glms_vec3_lerp(from, corner, share),
                                       glms_vec3_lerp(corner, to, share), share));
    }
}

static PathPoints trace(const vec3s *corners, int count, bool loops, float cut_m) {
    PathPoints points = {0};
    for (int i = 0; i < count; i++) {
        if (!loops && (i == 0 || i == count - 1))
            LIST_PUSH(points, corners[i]);
        else
            round_corner(&points, corners[(i + count - 1) % count], corners[i],
                         corners[(i + 1) % count], cut_m);
    }
    for (int i = loops ? 0 : points.count - 2; i >= 0; i--)
        LIST_PUSH(points, points.items[i]);
    return points;
}

void circuit_set_points(Circuit *circuit, const vec3s *points, int count, Arena *arena) {
    float *distances_m = arena_alloc(arena, (size_t)count, sizeof *distances_m);
    circuit->points = arena_copy(arena, points, (size_t)count, sizeof *points);
    circuit->distances_m = distances_m;
    circuit->count = count;
    circuit->bounds = bounds_empty();
    for (int i = 1; i < count; i++) {
        distances_m[i] = distances_m[i - 1] + glms_vec3_distance(points[i - 1], points[i]);
        circuit->bounds = bounds_including(circuit->bounds, points[i]);
    }
}

double circuit_progress_m(const Circuit *circuit, float start_m, float speed, double seconds) {
    if (circuit->wait_s == 0)
        return start_m + speed * seconds;
    // A wait counts as a stretch of the way on which nothing moves. One that starts at a stop waits
    // first.
    double leg_m = circuit_length_m(circuit) / (circuit->loops ? 1 : 2),
           wait_m = speed * circuit->wait_s;
    double stops_passed = ceil(start_m / leg_m - 1e-4);
    double gone_m = start_m + stops_passed * wait_m + speed * seconds;
    double legs = floor(gone_m / (leg_m + wait_m));
    return legs * leg_m + fmax(gone_m - legs * (leg_m + wait_m) - wait_m, 0);
}

bool circuit_read(Node path, Arena *arena, double scale, Circuit *circuit) {
    node_expect_keys(path, "through loop corner wait on_ground");
    Node through = node_require(path, "through", "[[0, 0, 0], [1, 0, 0], [1, 0, -1]]");
    int count = node_count(through);
    if (count < 2 || count > MOST_POINTS)
        return node_fail(through, "has %d points: give 2 to %d", count, MOST_POINTS);
    vec3s corners[MOST_POINTS] = {0};
    NODE_EACH (point, through) {
        corners[point.index] =
            glms_vec3_scale(fields_vector(point, FIELD_POSITION, V3_ZERO), (float)scale);
        fields_expect_in_world(point, corners[point.index]);
    }
    *circuit = (Circuit){.loops = node_boolean(node_get(path, "loop"), true) && count > 2,
                         .wait_s = (float)node_number(node_get(path, "wait"), (Range){0, 3600}, 0)};
    PathPoints points = trace(
        corners, count, circuit->loops,
        (float)(scale * node_number(node_get(path, "corner"), FIELD_LENGTH, FIELD_LENGTH.max)));
    circuit_set_points(circuit, points.items, points.count, arena);
    LIST_FREE(points);
    if (circuit_length_m(circuit) < FIELD_SIZE.min)
        node_fail(through, "its points are all in one place: move them apart");
    return node_ok(path);
}

float circuit_length_m(const Circuit *circuit) {
    return circuit->distances_m[circuit->count - 1];
}

vec3s circuit_point(const Circuit *circuit, double distance_m) {
    float along_m = (float)(distance_m - circuit_length_m(circuit) *
                                             floor(distance_m / circuit_length_m(circuit)));
    int before = 0, after = circuit->count - 1;
    while (after - before > 1) {
        int middle = (before + after) / 2;
        *(circuit->distances_m[middle] <= along_m ? &before : &after) = middle;
    }
    float span_m = fmaxf(circuit->distances_m[after] - circuit->distances_m[before], FLT_MIN);
    return glms_vec3_lerpc(circuit->points[before], circuit->points[after],
                           (along_m - circuit->distances_m[before]) / span_m);
}

// The squared distance to the stretch that ends at point `end`, and how far along that it is.
static float away_from_stretch_m2(const Circuit *circuit, int end, vec3s point, float *share) {
    vec3s from = circuit->points[end - 1], span = glms_vec3_sub(circuit->points[end], from);
    *share = glm_clamp_zo(glms_vec3_dot(glms_vec3_sub(point, from), span) /
                          fmaxf(glms_vec3_norm2(span), FLT_MIN));
    return glms_vec3_distance2(point, v3_along(from, span, *share));
}

bool circuit_passes_within(const Circuit *circuit, vec3s point, float within_m) {
    float clear_until_m = 0; // along it: no sooner can it have come that near
    for (int i = 1; i < circuit->count; i++) {
        if (circuit->distances_m[i] < clear_until_m)
            continue;
        float away_m = sqrtf(away_from_stretch_m2(circuit, i, point, &(float){0}));
        if (away_m < within_m)
            return true;
        clear_until_m = circuit->distances_m[i] + away_m - within_m;
    }
    return false;
}

float circuit_nearest_m(const Circuit *circuit, vec3s point) {
    float best_m = 0, least_m2 = INFINITY;
    for (int i = 1; i < circuit->count; i++) {
        float share, away_m2 = away_from_stretch_m2(circuit, i, point, &share);
        // Of the two legs of a there-and-back, the first wins.
        if (away_m2 < 0.999f * least_m2 - 1e-12f) {
            least_m2 = away_m2;
            best_m = glm_lerp(circuit->distances_m[i - 1], circuit->distances_m[i], share);
        }
    }
    return best_m;
}
