// Parts: each shape's volume and bounds, and how a part is moved, turned, scaled and mirrored.
#include "level/mesh/collider.h"
#include "quoted.h"
#include "testing.h"

#define PI 3.14159265358979

// In the frame that the parts were written in.
static Bounds written_bounds(const Kind *kind) {
    return (Bounds){glms_vec3_add(kind->bounds.min, kind->centre),
                    glms_vec3_add(kind->bounds.max, kind->centre)};
}

typedef struct {
    const char *parts;
    double volume_m3;
    float min[3], max[3];
    float inset_m; // by which a polygon may fall short of the circle that it stands for
} Measured;

static void check_measures(const Measured *cases, int count) {
    for (const Measured *expected = cases; expected < cases + count; expected++) {
        Level *level = quoted_kind(expected->parts);
        const Kind *kind = &level->kinds.items[0];
        require(fabs(kind->volume_m3 / expected->volume_m3 - 1) < 1e-5, "%s: volume %g, not %g",
                expected->parts, kind->volume_m3, expected->volume_m3);
        Bounds bounds = written_bounds(kind);
        for (int axis = 0; axis < 3; axis++) {
            float low = bounds.min.raw[axis] - expected->min[axis];
            float high = expected->max[axis] - bounds.max.raw[axis];
            require(fminf(low, high) > -1e-5f && fmaxf(low, high) < expected->inset_m + 1e-5f,
                    "%s: axis %d spans %g to %g", expected->parts, axis, bounds.min.raw[axis],
                    bounds.max.raw[axis]);
        }
        level_destroy(level);
    }
}

static void measures_every_shape(void **state) {
    (void)state;
    const Measured cases[] = {
        {"{'box': [1, 2, 3]}", 6, {-0.5f, -1, -1.5f}, {0.5f, 1, 1.5f}, 0},
        // Bevelled all the way, a cube is an octahedron.
        {"{'box': [2, 2, 2], 'bevel': 1}", 4.0 / 3, {-1, -1, -1}, {1, 1, 1}, 0},
        {"{'sphere': 2}", 4 * PI / 3, {-1, -1, -1}, {1, 1, 1}, 0},
        {"{'sphere': [2, 4, 1]}", 4 * PI / 3, {-1, -2, -0.5f}, {1, 2, 0.5f}, 0.05f},
        {"{'cylinder': {'diameter': 2, 'height': 3}}", 3 * PI, {-1, -1.5f, -1}, {1, 1.5f, 1}, 0},
        {"{'cylinder': {'diameter': 2.828427, 'height': 1}, 'sides': 4}",
         4,
         {-1, -0.5f, -1},
         {1, 0.5f, 1},
         0},
        {"{'cone': {'diameter': 2, 'height': 3}}", PI, {-1, -1.5f, -1}, {1, 1.5f, 1}, 0.02f},
        {"{'cone': {'diameter': 2, 'height': 3, 'top': 4}}",
         7 * PI,
         {-2, -1.5f, -2},
         {2, 1.5f, 2},
         0.04f},
        {"{'lathe': [[1, 1], [1, 3]]}", 2 * PI, {-1, 1, -1}, {1, 3, 1}, 0.02f},
        {"{'lathe': [[1, 3], [1, 1]]}", 2 * PI, {-1, 1, -1}, {1, 3, 1}, 0.02f},
        // A cup, and a ring.
        {"{'lathe': [[2, 0], [2, 3], [1, 3], [1, 1]]}", 10 * PI, {-2, 0, -2}, {2, 3, 2}, 0.04f},
        {"{'lathe': [[1, 0], [2, 0], [2, 1], [1, 1], [1, 0]]}",
         3 * PI,
         {-2, 0, -2},
         {2, 1, 2},
         0.04f},
        {"{'tube': {'path': [[0, 0, 0], [0, 0, 5]], 'diameter': 2}}",
         5 * PI,
         {-1, -1, 0},
         {1, 1, 5},
         0.08f},
        {"{'tube': {'path': [[0, 0, 0], [0, 3, 0]], 'diameter': [4, 2]}}",
         7 * PI,
         {-2, 0, -2},
         {2, 3, 2},
         0.16f},
        {"{'tube': {'path': [[0, 0, 0], [1, 0, 0], [2, 0, 0]], 'diameter': 2, 'smooth': true}}",
         2 * PI,
         {0, -1, -1},
         {2, 1, 1},
         0.08f},
        {"{'extrude': {'outline': [[0, 0], [0, 2], [1, 2], [1, 1], [3, 1], [3, 0], [0, 0]], "
         "'depth': 2}}",
         8,
         {0, 0, -1},
         {3, 2, 1},
         0},
    };
    check_measures(cases, COUNT_OF(cases));
}

static void moves_turns_scales_and_mirrors_parts(void **state) {
    (void)state;
    const Measured cases[] = {
        {"{'box': [2, 2, 2], 'at': [1, 2, 3]}", 8, {0, 1, 2}, {2, 3, 4}, 0},
        {"{'box': [2, 2, 2]}, {'box': [2, 2, 2], 'at': [1, 0, 0]}", 16, {-1, -1, -1}, {2, 1, 1}, 0},
        // X first makes it 2 x 6 x 4, and Y then 4 x 6 x 2. The other order gives 6 x 2 x 4.
        {"{'box': [2, 4, 6], 'rotate': [90, 90, 0]}", 48, {-2, -3, -1}, {2, 3, 1}, 0},
        {"{'box': [2, 4, 6], 'rotate': [0, 90, 90]}", 48, {-2, -3, -1}, {2, 3, 1}, 0},
        {"{'box': [2, 2, 2], 'scale': [3, 1, 1], 'rotate': [0, 0, 90]}",
         24,
         {-1, -3, -1},
         {1, 3, 1},
         0},
        {"{'sphere': 1, 'scale': 2, 'at': [5, 0, 0]}", 4 * PI / 3, {4, -1, -1}, {6, 1, 1}, 0},
        // A positive turn about X tips +Y toward +Z; a positive heading takes +X to -Z.
        {"{'lathe': [[1, 0], [1, 5]], 'rotate': [90, 0, 0]}",
         5 * PI,
         {-1, -1, 0},
         {1, 1, 5},
         0.02f},
        {"{'extrude': {'outline': [[0, 0], [4, 0], [0, 1]], 'depth': 2}, 'heading': 90}",
         4,
         {-1, 0, -4},
         {1, 1, 0},
         0},
        {"{'box': [2, 2, 2], 'at': [3, 1, 5], 'mirror': 'xz'}", 32, {-4, 0, -6}, {4, 2, 6}, 0},
        {"{'extrude': {'outline': [[0, 0], [4, 0], [0, 1]], 'depth': 2}, 'at': [1, 0, 0], "
         "'mirror': 'X'}",
         8,
         {-5, 0, -1},
         {5, 1, 1},
         0},
        // A part that is only drawn has volume, but no collider.
        {"{'box': [2, 2, 2]}, {'box': [1, 1, 1], 'at': [0, 9, 0], 'solid': false}",
         9,
         {-1, -1, -1},
         {1, 1, 1},
         0},
    };
    check_measures(cases, COUNT_OF(cases));
}

static void a_mirror_image_is_exact_at_any_angle(void **state) {
    (void)state;
    for (int axis = 0; axis < 3; axis++) {
        char part[200];
        snprintf(part, sizeof part,
                 "{'box': [1, 1, 1], 'at': [1, 2, 3], 'rotate': [20, 35, 70], 'mirror': '%c'}",
                 "xyz"[axis]);
        Level *level = quoted_kind(part);
        const Kind *kind = &level->kinds.items[0];
        vec3s corner = v3(0.5f, -0.2f, 0.4f);
        vec3s expected = glms_vec3_add(part_place(&kind->parts[0], corner), kind->centre);
        expected.raw[axis] *= -1;
        vec3s image = glms_vec3_add(part_place(&kind->parts[1], corner), kind->centre);
        assert_vector(image, expected.x, expected.y, expected.z, 1e-5);
        level_destroy(level);
    }
}

static void the_centre_follows_the_volume(void **state) {
    (void)state;
    Level *level = quoted_kind("{'box': [1, 1, 3]}, {'box': [1, 1, 1], 'at': [4, 8, 0]}");
    assert_vector(level->kinds.items[0].centre, 1, 2, 0, 1e-6);
    level_destroy(level);
}

// A point is outside a convex piece where some direction separates them.
static bool is_outside(const Kind *kind, vec3s written) {
    vec3s point = glms_vec3_sub(written, kind->centre);
    for (int piece = 0; piece < kind->convex_count; piece++) {
        bool apart = false;
        for (int i = 0; i <= 32; i++) {
            vec3s direction = i < 32 ? heading_forward(i * GLM_PIf / 16) : V3_UP;
            apart |=
                glms_vec3_dot(point, direction) > collider_reach(&kind->convexes[piece], direction);
        }
        if (!apart)
            return false;
    }
    return true;
}

static void a_cup_is_hollow(void **state) {
    (void)state;
    Level *level = quoted_kind("{'lathe': [[2, 0], [2, 3], [1.8, 3], [1.8, 0.5]]}");
    assert_true(is_outside(&level->kinds.items[0], v3(0, 2.9f, 0)));
    assert_false(is_outside(&level->kinds.items[0], v3(0, 0.25f, 0)));
    assert_false(is_outside(&level->kinds.items[0], v3(1.85f, 2, 0)));
    level_destroy(level);
}

static void colours_parts_in_turn(void **state) {
    (void)state;
    Level *level = quoted_kind("{'sphere': 1, 'row': {'count': 4, 'step': [1, 0, 0]}, 'glow': true,"
                               " 'color': ['#0A1b2c', '#f80', 'Tint']}");
    const Part *parts = level->kinds.items[0].parts;
    assert_memory_equal(&parts[0].color, "\x0a\x1b\x2c\xff", 4);
    assert_memory_equal(&parts[1].color, "\xff\x88\x00\xff", 4);
    assert_true(parts[2].tinted && !parts[3].tinted && parts[3].glows);
    assert_memory_equal(&parts[3].color, &parts[0].color, 4);
    level_destroy(level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(measures_every_shape),
        cmocka_unit_test(moves_turns_scales_and_mirrors_parts),
        cmocka_unit_test(a_mirror_image_is_exact_at_any_angle),
        cmocka_unit_test(the_centre_follows_the_volume),
        cmocka_unit_test(a_cup_is_hollow),
        cmocka_unit_test(colours_parts_in_turn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
