// Our own sines and powers, against the C library's in long double.
#include "core/memory.h"
#include "core/random.h"
#include "physics/maths.h"
#include "testing.h"

#include <float.h>

enum { DRAWS = 20000 };
static const double MOST_ERROR = 16 * DBL_EPSILON;

static void assert_close(double actual, long double expected, double least_size) {
    assert_near(actual, (double)expected, MOST_ERROR * fmax(fabs((double)expected), least_size));
}

static void angles_agree_with_the_c_library(void **state) {
    (void)state;
    Random random = {1};
    for (int i = 0; i < DRAWS; i++) {
        double angle = random_between(&random, -1, 1) * (i % 2 ? 7.1 : 999999.1),
               share = random_between(&random, -1, 1), other = random_between(&random, -9, 9);
        assert_close(maths_sin(angle), sinl(angle), 1);
        assert_close(maths_cos(angle), cosl(angle), 1);
        assert_close(maths_tan(share * 1.4), tanl(share * 1.4), 0);
        assert_close(maths_asin(share), asinl(share), 0);
        assert_close(maths_acos(share), acosl(share), 1);
        assert_close(maths_atan2(share, other), atan2l(share, other), 0);
    }
}

static void powers_agree_with_the_c_library(void **state) {
    (void)state;
    Random random = {2};
    for (int i = 0; i < DRAWS; i++) {
        double power = random_between(&random, -30, 30), value = (double)expl(power),
               exponent = random_between(&random, -1, 1) / 4;
        assert_close(maths_exp(power), expl(power), 0);
        assert_close(maths_log(value), logl(value), 1);
        assert_close(maths_log10(value), log10l(value), 1);
        assert_close(maths_cbrt(-value), cbrtl(-value), 0);
        assert_close(maths_pow(value, exponent), powl(value, exponent), 0);
        assert_close(maths_hypot(value, power), hypotl(value, power), 0);
    }
}

static void the_edges_are_exact(void **state) {
    (void)state;
    const double cases[][2] = {{maths_sin(0), 0},         {maths_cos(0), 1},
                               {maths_acos(1), 0},        {maths_atan2(0, 0), 0},
                               {maths_exp(0), 1},         {maths_exp(-INFINITY), 0},
                               {maths_log(1), 0},         {maths_log10(1000), 3},
                               {maths_pow(10, 3), 1000},  {maths_pow(0, 0.5), 0},
                               {maths_cbrt(0), 0},        {maths_cbrt(INFINITY), INFINITY},
                               {maths_log(0), -INFINITY}, {maths_atan2(0, -1), (double)acosl(-1)}};
    for (int i = 0; i < COUNT_OF(cases); i++)
        require(cases[i][0] == cases[i][1], "case %d gives %.17g", i, cases[i][0]);
    assert_true(isnan(maths_sin(NAN)) && isnan(maths_log(-1)));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(angles_agree_with_the_c_library),
        cmocka_unit_test(powers_agree_with_the_c_library),
        cmocka_unit_test(the_edges_are_exact),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
