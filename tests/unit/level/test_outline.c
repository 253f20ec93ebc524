// Any outline that is accepted splits into convex pieces that fill it exactly.
#include "core/random.h"
#include "level/mesh/outline.h"
#include "testing.h"

static double shoelace(const vec2s *points, int count) {
    double doubled = 0;
    for (int i = 0, before = count - 1; i < count; before = i++)
        doubled += (double)points[before].x * points[i].y - (double)points[i].x * points[before].y;
    return doubled / 2;
}

// By the even-odd rule.
static bool holds(const vec2s *points, int count, double x, double y) {
    bool inside = false;
    for (int i = 0, before = count - 1; i < count; before = i++) {
        vec2s a = points[before], b = points[i];
        inside ^= (a.y > y) != (b.y > y) && x < a.x + (y - a.y) * (b.x - a.x) / (b.y - a.y);
    }
    return inside;
}

static void check_split(const vec2s *points, int count, int seed) {
    OutlinePieces pieces;
    outline_split(points, count, &pieces);
    double area = 0;
    for (int piece = 0; piece < pieces.count; piece++) {
        vec2s corners[OUTLINE_MAX_POINTS] = {0};
        int length = pieces.starts[piece + 1] - pieces.starts[piece];
        for (int i = 0; i < length; i++)
            corners[i] = points[pieces.corners[pieces.starts[piece] + i]];
        double x = 0, y = 0;
        for (int i = 0; i < length; i++) {
            vec2s turn[] = {corners[i], corners[(i + 1) % length], corners[(i + 2) % length]};
            require(shoelace(turn, 3) > 0, "seed %d: piece %d is not convex", seed, piece);
            x += (double)corners[i].x / length;
            y += (double)corners[i].y / length;
        }
        require(holds(points, count, x, y), "seed %d: piece %d lies outside", seed, piece);
        area += shoelace(corners, length);
    }
    require(fabs(area / shoelace(points, count) - 1) < 1e-9, "seed %d: the pieces cover %g of %g",
            seed, area, shoelace(points, count));
}

static void splits_stars_of_any_size_either_way_round(void **state) {
    (void)state;
    for (int seed = 0; seed < 200; seed++) {
        Random random = {seed};
        int count = 3 + random_below(&random, 126);
        float size = powf(10, random_between(&random, -3, 4)), way = seed % 2 ? 1 : -1;
        vec2s points[OUTLINE_MAX_POINTS];
        for (int i = 0; i < count; i++) {
            float radius = size * random_between(&random, 0.1f, 1),
                  angle = way * 2 * GLM_PIf * i / count;
            points[i] = (vec2s){{radius * cosf(angle), radius * sinf(angle)}};
        }
        double area = fabs(shoelace(points, count));
        count = outline_tidy(points, count);
        assert_false(outline_meets_itself(points, count));
        assert_near(outline_area(points, count) / area, 1, 1e-5);
        check_split(points, count, seed);
    }
}

// On a coarse grid, points often repeat, line up, and land on other edges.
static void splits_or_refuses_scribbles_on_a_grid(void **state) {
    (void)state;
    int accepted = 0, refused = 0;
    for (int seed = 0; seed < 40000; seed++) {
        Random random = {seed};
        int count = 4 + random_below(&random, 6);
        vec2s points[OUTLINE_MAX_POINTS];
        for (int i = 0; i < count; i++)
            points[i] = (vec2s){{random_below(&random, 5), random_below(&random, 5)}};
        count = outline_tidy(points, count);
        if (count < 3 || outline_meets_itself(points, count)) {
            refused++;
            continue;
        }
        accepted++;
        check_split(points, count, seed);
    }
    assert_true(accepted > 4000 && refused > 4000);
}

static void accepts_and_splits_a_comb(void **state) {
    (void)state;
    vec2s points[OUTLINE_MAX_POINTS] = {{{61, -1}}, {{0, -1}}};
    int count = 2;
    for (int x = 0; x < 62; x++) {
        points[count++] = (vec2s){{x, x % 2 ? 5 : 0}};
        points[count++] = (vec2s){{x, x % 2 ? 0 : 5}};
    }
    count = outline_tidy(points, count);
    assert_false(outline_meets_itself(points, count));
    assert_near(outline_area(points, count), 61 + 31 * 5, 0);
    check_split(points, count, 0);
}

static void keeps_a_convex_outline_whole(void **state) {
    (void)state;
    vec2s points[] = {{{0, 0}}, {{0, 0}}, {{0, 1}}, {{0, 2}},
                      {{2, 3}}, {{3, 1}}, {{2, 0}}, {{0, 0}}};
    assert_int_equal(outline_tidy(points, 8), 5);
    OutlinePieces pieces;
    outline_split(points, 5, &pieces);
    assert_int_equal(pieces.count, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(splits_stars_of_any_size_either_way_round),
        cmocka_unit_test(splits_or_refuses_scribbles_on_a_grid),
        cmocka_unit_test(accepts_and_splits_a_comb),
        cmocka_unit_test(keeps_a_convex_outline_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
