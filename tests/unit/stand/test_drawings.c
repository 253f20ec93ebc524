// Strokes as a hand makes them, seeded, and the props that they become.
#include "core/random.h"
#include "level/kind.h"
#include "stand/drawings/drawings.h"
#include "stand/drawings/tidy.h"
#include "testing.h"

enum { SEEDS = 60 };

typedef struct {
    Random random;
    float wobble_rad, turn_rad, size;
} Hand;

static Hand hand_of(int seed) {
    Hand hand = {.random = {(uint64_t)seed}};
    hand.wobble_rad = random_between(&hand.random, 0, 6);
    hand.turn_rad = random_between(&hand.random, 0, 6);
    hand.size = random_between(&hand.random, 65, 115);
    return hand;
}

// With a slow wander and a fine tremor. As on a phone, it stops at the pad's edge.
static void put(WireStroke *stroke, Hand *hand, vec2s point) {
    float along = (float)stroke->count / WIRE_MOST_POINTS;
    point = glms_vec2_scale(glms_vec2_rotate(point, hand->turn_rad), hand->size);
    for (int axis = 0; axis < 2; axis++) {
        float wander =
            0.025f * hand->size * sinf((17 + 6 * (float)axis) * along + hand->wobble_rad);
        float place = 128 + point.raw[axis] + wander + random_between(&hand->random, -0.7f, 0.7f);
        stroke->points[stroke->count][axis] = (uint8_t)glm_clamp(place, 0, UINT8_MAX);
    }
    stroke->count++;
}

// Corner n is `step` nths of a turn on, and every other one is `inner` out. It slows at each.
static WireStroke polygon(int seed, int corners, int step, float inner) {
    Hand hand = hand_of(seed);
    WireStroke stroke = {0};
    float whole = (float)corners * random_between(&hand.random, 0.99f, 1.01f);
    for (int i = 0; i < WIRE_MOST_POINTS; i++) {
        float place = whole * (float)i / (WIRE_MOST_POINTS - 1);
        vec2s ends[2];
        for (int end = 0, n = (int)place; end < 2; end++, n++)
            ends[end] = glms_vec2_rotate((vec2s){{n % 2 ? inner : 1, 0}},
                                         2 * GLM_PIf * (float)(n * step) / (float)corners);
        put(&stroke, &hand,
            glms_vec2_lerp(ends[0], ends[1], glm_smoothstep(0, 1, place - floorf(place))));
    }
    return stroke;
}

static WireStroke curve(int seed, float turns, float across, int beats) {
    Hand hand = hand_of(seed);
    WireStroke stroke = {0};
    for (int i = 0; i < WIRE_MOST_POINTS; i++) {
        float angle = 2 * GLM_PIf * turns *
                      glm_smoothstep(-0.2f, 1.2f, (float)i / (WIRE_MOST_POINTS - 1)) / 0.89f;
        put(&stroke, &hand, (vec2s){{cosf(angle), across * sinf((float)beats * angle)}});
    }
    return stroke;
}

// It must make a solid of the volume that is asked for.
static Drawing tidied(WireStroke stroke, int seed) {
    Drawing drawing = {0};
    require(tidy_stroke(&stroke, &drawing), "seed %d makes no shape", seed);
    Arena arena = {0};
    Kind kind;
    require(kind_of_drawing(&drawing, 0.002, 10, &arena, &kind), "seed %d makes no solid", seed);
    assert_near(kind.volume_m3, 0.002, 1e-6);
    arena_destroy(&arena);
    return drawing;
}

static void straight_sides_keep_their_count_of_corners(void **state) {
    (void)state;
    static const struct {
        int corners, step;
        float inner;
        int wanted;
    } SHAPES[] = {{10, 1, 0.45f, 10}, {5, 2, 1, 10}, {3, 1, 1, 3}, {4, 1, 1, 4}, {6, 1, 1, 6}};
    for (int i = 0; i < COUNT_OF(SHAPES) * SEEDS; i++) {
        int n = i / SEEDS,
            count = tidied(polygon(i, SHAPES[n].corners, SHAPES[n].step, SHAPES[n].inner), i).count;
        require(count == SHAPES[n].wanted, "seed %d has %d corners, not %d", i, count,
                SHAPES[n].wanted);
    }
}

static vec2s point_of(const Drawing *drawing, int index) {
    return (vec2s){
        {drawing->points[index % drawing->count][0], drawing->points[index % drawing->count][1]}};
}

static void a_circle_is_round_whether_it_stops_short_or_runs_on(void **state) {
    (void)state;
    for (int seed = 0; seed < SEEDS; seed++) {
        Drawing drawing = tidied(curve(seed, 0.95f + 0.17f * (float)seed / SEEDS, 1, 1), seed);
        require(drawing.count >= 32, "seed %d has %d points", seed, drawing.count);
        for (int i = 0; i < drawing.count; i++)
            require(fabsf(glms_vec2_distance(point_of(&drawing, i), (vec2s){{500, 500}}) - 500) < 5,
                    "seed %d is not round", seed);
    }
}

static void an_oval_is_smooth_and_no_circle(void **state) {
    (void)state;
    for (int seed = 0; seed < SEEDS; seed++) {
        Drawing drawing = tidied(curve(seed, 1, 0.6f, 1), seed);
        float nearest = INFINITY;
        for (int i = 0; i < drawing.count; i++) {
            vec2s a = point_of(&drawing, i), b = point_of(&drawing, i + 1),
                  c = point_of(&drawing, i + 2);
            float straightness = glms_vec2_dot(glms_vec2_normalize(glms_vec2_sub(b, a)),
                                               glms_vec2_normalize(glms_vec2_sub(c, b)));
            require(straightness > cosf(glm_rad(30)), "seed %d has a corner", seed);
            nearest = fminf(nearest, glms_vec2_distance(a, (vec2s){{500, 500}}));
        }
        assert_true(nearest < 400);
    }
}

static void open_crossing_and_long_lines_make_solids(void **state) {
    (void)state;
    for (int seed = 0; seed < SEEDS / 4; seed++) {
        tidied(curve(seed, 0.55f, 1, 1), seed);
        tidied(curve(seed, 0.5f, 0, 1), seed);
        tidied(curve(seed, 1, 0.5f, 2), seed);
        tidied(curve(seed, 5, 1, 3), seed);
    }
}

static void any_bytes_make_a_solid_or_are_refused(void **state) {
    (void)state;
    int made = 0;
    for (int seed = 0; seed < 2 * SEEDS; seed++) {
        Random random = {(uint64_t)seed};
        WireStroke stroke = {
            .count = (uint8_t)random_below(&random, seed % 2 ? 8 : WIRE_MOST_POINTS + 1)};
        for (int i = 0; i < 2 * stroke.count; i++)
            stroke.points[i / 2][i % 2] =
                (uint8_t)(random_below(&random, 2 + seed) * 255 / (1 + seed));
        if (tidy_stroke(&stroke, &(Drawing){0}))
            made += tidied(stroke, seed).count > 0;
    }
    assert_in_range(made, SEEDS, 2 * SEEDS - 1);
}

static void drawings_are_limited_for_each_visitor_and_for_all(void **state) {
    (void)state;
    static VisitorDrawings drawings;
    WireStroke star = polygon(1, 5, 2, 1), dot = {.count = 2, .points = {{9, 9}, {20, 20}}};
    assert_int_equal(drawings_add(&drawings, 1, "Ren", &dot, 0), WIRE_DRAWING_TRY_AGAIN);
    assert_int_equal(drawings_add(&drawings, 1, "Ren", &star, 0), WIRE_DRAWING_HELD);
    assert_int_equal(drawings_add(&drawings, 1, "Ren", &star, 60), WIRE_DRAWING_TOO_SOON);
    drawings_find(&drawings, 1)->state = WIRE_DRAWING_ROLLED_UP;
    assert_int_equal(drawings_add(&drawings, 1, "Ren", &star, 14), WIRE_DRAWING_TOO_SOON);
    for (uint32_t drawer = 1; drawer <= DRAWINGS_MOST_PENDING; drawer++)
        assert_int_equal(drawings_add(&drawings, drawer, "", &star, 15), WIRE_DRAWING_HELD);
    assert_int_equal(drawings_add(&drawings, 99, "", &star, 15), WIRE_DRAWING_TOO_SOON);
    assert_int_equal(drawings_oldest(&drawings, WIRE_DRAWING_HELD)->number, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(straight_sides_keep_their_count_of_corners),
        cmocka_unit_test(a_circle_is_round_whether_it_stops_short_or_runs_on),
        cmocka_unit_test(an_oval_is_smooth_and_no_circle),
        cmocka_unit_test(open_crossing_and_long_lines_make_solids),
        cmocka_unit_test(any_bytes_make_a_solid_or_are_refused),
        cmocka_unit_test(drawings_are_limited_for_each_visitor_and_for_all),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
