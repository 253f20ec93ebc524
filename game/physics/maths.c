#include "physics/maths.h"

#include "core/memory.h"

#include <stdbool.h>

static const double PI = 3.14159265358979323846, LN_2 = 0.69314718055994530942,
                    LN_10 = 2.30258509299404568402;
// Each in two parts. The first is short, so that a whole multiple of it is exact.
static const double HALF_PI_HEAD = 1.57079632673412561417,
                    HALF_PI_TAIL = 6.07710050650619224932e-11;
static const double LN_2_HEAD = 0.693147180369123816490, LN_2_TAIL = 1.90821492927058770002e-10;
enum { MOST_MULTIPLIED = 32, LARGEST_POWER_OF_E = 710, LEAST_POWER_OF_E = -746 };

// Taylor series, each without its leading 1.
static const double SINE[] = {
    -1.0 / 6,        1.0 / 120,        -1.0 / 5040,          1.0 / 362880,
    -1.0 / 39916800, 1.0 / 6227020800, -1.0 / 1307674368000, 1.0 / 355687428096000};
static const double COSINE[] = {
    -1.0 / 2,       1.0 / 24,        -1.0 / 720,         1.0 / 40320,
    -1.0 / 3628800, 1.0 / 479001600, -1.0 / 87178291200, 1.0 / 20922789888000};
static const double EXPONENTIAL[] = {
    1.0 / 1,        1.0 / 2,         1.0 / 6,         1.0 / 24,     1.0 / 120,
    1.0 / 720,      1.0 / 5040,      1.0 / 40320,     1.0 / 362880, 1.0 / 3628800,
    1.0 / 39916800, 1.0 / 479001600, 1.0 / 6227020800};
static const double ODD_RECIPROCALS[] = {1.0 / 3,  1.0 / 5,  1.0 / 7,  1.0 / 9,  1.0 / 11, 1.0 / 13,
                                         1.0 / 15, 1.0 / 17, 1.0 / 19, 1.0 / 21, 1.0 / 23};

static double sum_series(const double *terms, int count, double x) {
    double sum = 0;
    for (int i = count - 1; i >= 0; i--)
        sum = (sum + terms[i]) * x;
    return sum;
}
#define SERIES(terms, x) sum_series(terms, COUNT_OF(terms), x)

static double shifted_sine(double radians, int quarter_turns) {
    if (!(fabs(radians) < 1e15))
        return isfinite(radians) ? 0 : NAN;
    double quarters = floor(radians * (2 / PI) + 0.5);
    double rest = radians - quarters * HALF_PI_HEAD - quarters * HALF_PI_TAIL;
    int quadrant = (int)(((long long)quarters + quarter_turns) & 3);
    double value =
        quadrant % 2 ? 1 + SERIES(COSINE, rest * rest) : rest + rest * SERIES(SINE, rest * rest);
    return quadrant < 2 ? value : -value;
}

double maths_sin(double radians) {
    return shifted_sine(radians, 0);
}

double maths_cos(double radians) {
    return shifted_sine(radians, 1);
}

double maths_tan(double radians) {
    return maths_sin(radians) / maths_cos(radians);
}

// For a slope of 0 to 1. The angle is halved twice, which keeps the series short.
static double arctangent(double slope) {
    for (int i = 0; i < 2; i++)
        slope /= 1 + sqrt(1 + slope * slope);
    return 4 * (slope + slope * SERIES(ODD_RECIPROCALS, -slope * slope));
}

double maths_atan2(double y, double x) {
    double across = fabs(x), up = fabs(y), angle;
    if (up == across)
        angle = up == 0 ? 0 : PI / 4;
    else
        angle = up < across ? arctangent(up / across) : PI / 2 - arctangent(across / up);
    return copysign(signbit(x) ? PI - angle : angle, y);
}

double maths_asin(double sine) {
    return maths_atan2(sine, sqrt((1 - sine) * (1 + sine)));
}

double maths_acos(double cosine) {
    return maths_atan2(sqrt((1 - cosine) * (1 + cosine)), cosine);
}

double maths_exp(double power) {
    if (!(power > LEAST_POWER_OF_E && power < LARGEST_POWER_OF_E))
        return power < 0 ? 0 : power * INFINITY;
    double doublings = floor(power / LN_2 + 0.5);
    double rest = power - doublings * LN_2_HEAD - doublings * LN_2_TAIL;
    return ldexp(1 + SERIES(EXPONENTIAL, rest), (int)doublings);
}

double maths_log(double value) {
    if (value <= 0)
        return value == 0 ? -INFINITY : NAN;
    if (!isfinite(value))
        return value;
    int doublings;
    double near_one = frexp(value, &doublings);
    if (near_one < sqrt(0.5)) {
        near_one *= 2;
        doublings--;
    }
    double ratio = (near_one - 1) / (near_one + 1);
    return doublings * LN_2_HEAD +
           (2 * (ratio + ratio * SERIES(ODD_RECIPROCALS, ratio * ratio)) + doublings * LN_2_TAIL);
}

double maths_log10(double value) {
    double power = maths_log(value) / LN_10;
    return maths_pow(10, round(power)) == value ? round(power) : power;
}

double maths_pow(double base, double exponent) {
    bool is_whole = exponent == floor(exponent);
    if (is_whole && fabs(exponent) <= MOST_MULTIPLIED) {
        double product = 1;
        for (int i = (int)fabs(exponent); i > 0; i--)
            product *= base;
        return exponent < 0 ? 1 / product : product;
    }
    double size = maths_exp(exponent * maths_log(is_whole ? fabs(base) : base));
    return is_whole && base < 0 && fmod(exponent, 2) != 0 ? -size : size;
}

double maths_cbrt(double value) {
    if (value == 0 || !isfinite(value))
        return value;
    double root = copysign(maths_exp(maths_log(fabs(value)) / 3), value);
    return root - (root - value / (root * root)) / 3; // one step of Newton's method
}

double maths_hypot(double x, double y) {
    return sqrt(x * x + y * y);
}
