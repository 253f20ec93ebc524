// Strokes as a hand draws them: wobbly, at an uneven pace, from any start and in either direction.
#include "core/memory.h"
#include "core/random.h"
#include "edit/recognise.h"
#include "level/mesh/outline.h"
#include "testing.h"

#include <stdio.h>
#include <stdlib.h>

enum { TRIES = 400, IDEAL_POINTS = 120, MOST_DRAWN = 900, WAVES = 3 };

static uint64_t seed = 2027;

typedef struct {
    vec2s points[IDEAL_POINTS];
    int count;
    bool is_closed;
} Ideal;

static vec2s round_at(float radians, float radius) {
    return (vec2s){{radius * cosf(radians), radius * sinf(radians)}};
}

static float length_of(const Ideal *ideal) {
    float length = 0;
    for (int i = 1; i < ideal->count + ideal->is_closed; i++)
        length += glms_vec2_distance(ideal->points[i - 1], ideal->points[i % ideal->count]);
    return length;
}

static vec2s point_along(const Ideal *ideal, float share) {
    float left = length_of(ideal) *
                 (ideal->is_closed ? share - floorf(share) : glm_clamp(share, 0, 0.9999f));
    for (int i = 0;; i++) {
        vec2s from = ideal->points[i % ideal->count], to = ideal->points[(i + 1) % ideal->count];
        float span = glms_vec2_distance(from, to);
        if (left <= span)
            return glms_vec2_lerp(from, to, left / span);
        left -= span;
    }
}

// The arm drifts by up to 3% of the shape's size and the hand trembles by a pixel. It cuts corners,
// and stops short of a loop's start or runs past it.
static StrokeShape draw(Random *random, Ideal ideal) {
    stroke_normalise(ideal.points, ideal.count);
    float size_px = random_between(random, 90, 500), turn = random_between(random, 0, 2 * GLM_PIf);
    float start = ideal.is_closed ? random_between(random, 0, 1) : 0,
          end = ideal.is_closed ? random_between(random, 0.95f, 1.08f) : 1;
    float way = random_below(random, 2) ? 1 : -1,
          cut = random_between(random, 0, 0.035f) / length_of(&ideal);
    float cycles[WAVES], phases[WAVES][2];
    for (int i = 0; i < WAVES; i++) {
        cycles[i] = random_between(random, 0.3f, 1.4f) * length_of(&ideal) * (float)(i + 1) / 2;
        for (int axis = 0; axis < 2; axis++)
            phases[i][axis] = random_between(random, 0, 2 * GLM_PIf);
    }
    static vec2s drawn[MOST_DRAWN];
    int count = 0;
    for (float done = 0; done < end && count < MOST_DRAWN;
         done += random_between(random, 0.002f, 0.012f)) {
        float share = ideal.is_closed ? start + way * done : way > 0 ? done : 1 - done;
        vec2s at = glms_vec2_lerp(point_along(&ideal, share - cut),
                                  point_along(&ideal, share + cut), 0.5f);
        for (int wave = 0; wave < WAVES; wave++) {
            for (int axis = 0; axis < 2; axis++)
                at.raw[axis] += 0.016f / (float)(1 + wave) *
                                sinf(2 * GLM_PIf * cycles[wave] * done + phases[wave][axis]);
        }
        at = glms_vec2_scale(glms_vec2_rotate(at, turn), size_px);
        drawn[count++] = (vec2s){{roundf(at.x + random_between(random, -1, 1)),
                                  roundf(at.y + random_between(random, -1, 1))}};
    }
    return recognise_stroke(drawn, count);
}

static Ideal line(Random *random) {
    (void)random;
    return (Ideal){{{{0, 0}}, {{1, 0}}}, 2, false};
}

static Ideal circle(Random *random) {
    Ideal ideal = {.count = IDEAL_POINTS, .is_closed = true};
    float squash = random_between(random, 0.8f, 1);
    for (int i = 0; i < ideal.count; i++)
        ideal.points[i] =
            glms_vec2_mul(round_at(2 * GLM_PIf * (float)i / IDEAL_POINTS, 1), (vec2s){{1, squash}});
    return ideal;
}

static Ideal rectangle(Random *random) {
    float height = random_between(random, 0.33f, 1);
    return (Ideal){{{{0, 0}}, {{1, 0}}, {{1, height}}, {{0, height}}}, 4, true};
}

static Ideal triangle(Random *random) {
    float apex = random_between(random, 0, 1);
    return (Ideal){{{{0, 0}}, {{1, 0}}, {{apex, random_between(random, 0.5f, 1.4f)}}}, 3, true};
}

static Ideal scribble(Random *random) {
    Ideal ideal = {.count = 8 + random_below(random, 8)};
    float width = random_between(random, 0.1f, 1);
    for (int i = 0; i < ideal.count; i++)
        ideal.points[i] = (vec2s){{width * (float)i / (float)ideal.count,
                                   (float)(i % 2) + random_between(random, -0.12f, 0.12f)}};
    return ideal;
}

// Any that plainly leaves the straight way, and whose ends are well apart.
static Ideal free_curve(Random *random) {
    for (;;) {
        Ideal ideal = {.count = IDEAL_POINTS};
        float bend = random_between(random, -3, 3), sway = random_between(random, 0, 1.6f),
              cycles = random_between(random, 0.5f, 3),
              phase = random_between(random, 0, 2 * GLM_PIf);
        for (int i = 1; i < ideal.count; i++) {
            float share = (float)i / IDEAL_POINTS;
            ideal.points[i] = glms_vec2_add(
                ideal.points[i - 1],
                round_at(bend * share + sway * sinf(2 * GLM_PIf * cycles * share + phase), 1));
        }
        stroke_normalise(ideal.points, ideal.count);
        vec2s chord = glms_vec2_sub(ideal.points[ideal.count - 1], ideal.points[0]);
        float away = 0;
        for (int i = 0; i < ideal.count; i++)
            away = fmaxf(away,
                         fabsf(glms_vec2_cross(glms_vec2_normalize(chord),
                                               glms_vec2_sub(ideal.points[i], ideal.points[0]))));
        if (away > 0.12f && glms_vec2_norm(chord) > 0.6f)
            return ideal;
    }
}

// Any with a dent in it, which no circle, rectangle or triangle has.
static Ideal free_loop(Random *random) {
    for (;;) {
        Ideal ideal = {.count = IDEAL_POINTS, .is_closed = true};
        float sizes[4], phases[4];
        for (int wave = 0; wave < 4; wave++) {
            sizes[wave] = random_between(random, 0, 0.5f / (float)(wave + 2));
            phases[wave] = random_between(random, 0, 2 * GLM_PIf);
        }
        for (int i = 0; i < ideal.count; i++) {
            float angle = 2 * GLM_PIf * (float)i / IDEAL_POINTS, radius = 1;
            for (int wave = 0; wave < 4; wave++)
                radius += sizes[wave] * sinf((float)(wave + 2) * angle + phases[wave]);
            ideal.points[i] = round_at(angle, radius);
        }
        stroke_normalise(ideal.points, ideal.count);
        for (int i = 0; i < ideal.count; i++) {
            vec2s from = ideal.points[(i + ideal.count - 12) % ideal.count],
                  to = ideal.points[(i + 12) % ideal.count];
            if (glms_vec2_cross(glms_vec2_normalize(glms_vec2_sub(to, from)),
                                glms_vec2_sub(ideal.points[i], from)) > 0.07f)
                return ideal;
        }
    }
}

static int count_taken_for(Ideal (*make)(Random *), StrokeShape wanted) {
    Random random = {seed};
    int counts[STROKE_SHAPE_COUNT] = {0};
    for (int i = 0; i < TRIES; i++)
        counts[draw(&random, make(&random))]++;
    printf("shape %d: %d of %d; as each shape:", wanted, counts[wanted], TRIES);
    for (int i = 0; i < STROKE_SHAPE_COUNT; i++)
        printf(" %d", counts[i]);
    printf("\n");
    return counts[wanted];
}

static void each_shape_is_recognised_97_times_in_100(void **state) {
    (void)state;
    const int counts[] = {
        count_taken_for(line, STROKE_LINE), count_taken_for(circle, STROKE_CIRCLE),
        count_taken_for(rectangle, STROKE_RECTANGLE), count_taken_for(triangle, STROKE_TRIANGLE),
        count_taken_for(scribble, STROKE_SCRIBBLE)};
    for (int i = 0; i < COUNT_OF(counts); i++)
        assert_in_range(counts[i], 97 * TRIES / 100, TRIES);
}

static void free_curves_are_not_taken_for_shapes(void **state) {
    (void)state;
    int curves = count_taken_for(free_curve, STROKE_CURVE),
        loops = count_taken_for(free_loop, STROKE_LOOP);
    assert_in_range(curves, 99 * TRIES / 100, TRIES);
    assert_in_range(loops, 99 * TRIES / 100, TRIES);
}

static void a_dot_and_a_stroke_there_and_back_are_harmless(void **state) {
    (void)state;
    assert_int_equal(recognise_stroke((vec2s[]){{{3, 3}}, {{3, 3}}}, 2), STROKE_LINE);
    assert_int_equal(recognise_stroke((vec2s[]){{{0, 0}}, {{90, 0}}, {{0, 0}}}, 3), STROKE_LOOP);
}

int main(int argc, char **argv) {
    seed = argc > 1 ? strtoull(argv[1], NULL, 10) : seed;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_shape_is_recognised_97_times_in_100),
        cmocka_unit_test(free_curves_are_not_taken_for_shapes),
        cmocka_unit_test(a_dot_and_a_stroke_there_and_back_are_harmless),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
