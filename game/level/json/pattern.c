#include "level/json/pattern.h"

#include "level/json/fields.h"

enum { CURVE_MAX_POINTS = 256, CURVE_SAMPLES_PER_SPAN = 16 };

static const Range COUNT = {1, 1000000};

typedef struct {
    PoseList *copies;
    int most;
    const char *limit;
} Output;

static bool has_room(Node pattern, const Output *output, double count) {
    if (count > output->most)
        node_fail(pattern, "goes over the limit of %s: use fewer", output->limit);
    return node_ok(pattern);
}

static int read_count(Node pattern) {
    return node_integer(node_require(pattern, "count", "5"), COUNT, 1);
}

static void make_row(Node row, const Output *output) {
    node_expect_keys(row, "count step");
    int count = read_count(row);
    vec3s step = fields_vector(node_require(row, "step", "[0.1, 0, 0]"), FIELD_POSITION, V3_ZERO);
    for (int i = 0; i < count && has_room(row, output, count); i++)
        LIST_PUSH(*output->copies, pose_at(glms_vec3_scale(step, i)));
}

static void make_ring(Node ring, const Output *output) {
    node_expect_keys(ring, "count radius arc axis");
    int count = read_count(ring);
    float radius = node_number(node_require(ring, "radius", "0.5"), FIELD_LENGTH, 0);
    float arc = fields_radians(node_get(ring, "arc"), 360);
    int axis = node_choice(node_get(ring, "axis"), "x y z", 1);
    vec3s first = axis == 1 ? v3(0, 0, -radius) : v3(0, radius, 0);
    // A part of a circle has a copy at both of its ends.
    int gaps = fabsf(arc) < glm_rad(359.9f) && count > 1 ? count - 1 : count;
    for (int i = 0; i < count && has_room(ring, output, count); i++) {
        versors turn = glms_quat(arc * i / gaps, axis == 0, axis == 1, axis == 2);
        LIST_PUSH(*output->copies, pose_of(glms_quat_rotatev(turn, first), turn));
    }
}

// A layer is centred across, so that layers of different sizes stack into a pyramid.
static void add_layer(const Output *output, int across, int deep, float y, vec3s step) {
    for (int z = 0; z < deep; z++) {
        for (int x = 0; x < across; x++)
            LIST_PUSH(*output->copies, pose_at(v3((x - (across - 1) / 2.0f) * step.x, y,
                                                  (z - (deep - 1) / 2.0f) * step.z)));
    }
}

static vec3s read_spacing(Node pattern) {
    return fields_vector(node_require(pattern, "step", "[0.1, 0.1, 0.1]"), FIELD_LENGTH, V3_ZERO);
}

static void make_grid(Node grid, const Output *output) {
    node_expect_keys(grid, "count step");
    Node counts = node_require(grid, "count", "[3, 1, 2]");
    int count[3] = {1, 1, 1};
    if (node_numbers(counts, COUNT, 3, (float[3]){0})) {
        for (int axis = 0; axis < 3; axis++)
            count[axis] = node_integer(node_at(counts, axis), COUNT, 1);
    }
    vec3s step = read_spacing(grid);
    if (!has_room(grid, output, (double)count[0] * count[1] * count[2]))
        return;
    for (int y = 0; y < count[1]; y++)
        add_layer(output, count[0], count[2], y * step.y, step);
}

static void make_pyramid(Node pyramid, const Output *output) {
    node_expect_keys(pyramid, "layers step");
    int layers = node_integer(node_require(pyramid, "layers", "4"), COUNT, 1);
    vec3s step = read_spacing(pyramid);
    double triangle = layers * (layers + 1.0) / 2;
    if (!has_room(pyramid, output, step.z > 0 ? triangle * (2.0 * layers + 1) / 3 : triangle))
        return;
    for (int y = 0; y < layers; y++)
        add_layer(output, layers - y, step.z > 0 ? layers - y : 1, y * step.y, step);
}

static vec3s curve_sample(const vec4s *points, int count, int sample) {
    return glms_vec3(spline_point(points, count, (float)sample / CURVE_SAMPLES_PER_SPAN));
}

static void make_curve(Node curve, const Output *output) {
    node_expect_keys(curve, "through count");
    Node through = node_require(curve, "through", "[[0, 0, 0], [1, 0, -1], [0, 0, -2]]");
    int count = read_count(curve), point_count = node_count(through);
    if (point_count < 2 || point_count > CURVE_MAX_POINTS)
        node_fail(through, "has %d points: give 2 to %d", point_count, CURVE_MAX_POINTS);
    vec4s points[CURVE_MAX_POINTS];
    NODE_EACH (point, through)
        points[point.index] = glms_vec4(fields_vector(point, FIELD_POSITION, V3_ZERO), 0);
    if (!has_room(curve, output, count))
        return;

    int last = (point_count - 1) * CURVE_SAMPLES_PER_SPAN;
    float distances[CURVE_MAX_POINTS * CURVE_SAMPLES_PER_SPAN] = {0};
    for (int i = 1; i <= last; i++)
        distances[i] =
            distances[i - 1] + glms_vec3_distance(curve_sample(points, point_count, i - 1),
                                                  curve_sample(points, point_count, i));
    for (int copy = 0, i = 1; copy < count; copy++) {
        float distance = count > 1 ? distances[last] * copy / (count - 1) : 0;
        while (i < last && distances[i] < distance)
            i++;
        vec3s from = curve_sample(points, point_count, i - 1),
              to = curve_sample(points, point_count, i);
        float share = (distance - distances[i - 1]) / fmaxf(distances[i] - distances[i - 1], 1e-9f);
        LIST_PUSH(*output->copies, pose_of(glms_vec3_lerp(from, to, share),
                                           heading_rotation(heading_of(glms_vec3_sub(to, from)))));
    }
}

static const struct {
    const char *key;
    void (*make)(Node pattern, const Output *output);
} PATTERNS[] = {
    {"row", make_row},         {"ring", make_ring},   {"grid", make_grid},
    {"pyramid", make_pyramid}, {"curve", make_curve},
};

bool pattern_read(Node entry, int most, const char *limit, PoseList *copies) {
    Output output = {copies, most, limit};
    const char *found = NULL;
    copies->count = 0;
    for (int i = 0; i < COUNT_OF(PATTERNS); i++) {
        Node pattern = node_get(entry, PATTERNS[i].key);
        if (!node_present(pattern))
            continue;
        if (found)
            return node_fail(entry, "has both \"%s\" and \"%s\": put one of them in a group", found,
                             PATTERNS[i].key);
        found = PATTERNS[i].key;
        PATTERNS[i].make(pattern, &output);
    }
    if (!found && has_room(entry, &output, 1))
        LIST_PUSH(*copies, pose_at(V3_ZERO));

    Pose frame = fields_frame(entry);
    versors rotation = fields_rotation(entry);
    float spin = fields_radians(node_get(entry, "spin"), 0);
    for (int i = 0; i < copies->count; i++) {
        Pose in_place = pose_of(V3_ZERO, glms_quat_mul(heading_rotation(spin * i), rotation));
        copies->items[i] = pose_combine(frame, pose_combine(copies->items[i], in_place));
    }
    return node_ok(entry);
}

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
