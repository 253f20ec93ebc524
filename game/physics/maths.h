// Sines, powers and the like that give the same bits on every system. C libraries round these
// differently, and one bit is enough to part two runs of a round. IEEE 754 fixes the results of
// arithmetic, sqrt, floor and remainder, so these use nothing else.
//
// The standard names are redirected here, which takes cglm's inline functions along. Include this
// before cglm; vector.h does.
#pragma once

#include <math.h>

#ifdef __cplusplus
extern "C" {
#endif

// Each is within a few units in the last place. Angles are good to a million radians.
double maths_sin(double radians);
double maths_cos(double radians);
double maths_tan(double radians);
double maths_asin(double sine);
double maths_acos(double cosine);
double maths_atan2(double y, double x);
double maths_exp(double power);
double maths_log(double value);
// Exact for a power of ten.
double maths_log10(double value);
// A small whole exponent is multiplied out, so 10³ is exact.
double maths_pow(double base, double exponent);
double maths_cbrt(double value);
double maths_hypot(double x, double y);

#ifdef __cplusplus
}
#else // C++ keeps these names for its own library
#define sin(x) maths_sin(x)
#define cos(x) maths_cos(x)
#define exp(x) maths_exp(x)
#define log(x) maths_log(x)
#define log10(x) maths_log10(x)
#define pow(x, y) maths_pow(x, y)
#define cbrt(x) maths_cbrt(x)
#endif

#define sinf(x) ((float)maths_sin(x))
#define cosf(x) ((float)maths_cos(x))
#define tanf(x) ((float)maths_tan(x))
#define asinf(x) ((float)maths_asin(x))
#define acosf(x) ((float)maths_acos(x))
#define atanf(x) ((float)maths_atan2(x, 1))
#define atan2f(y, x) ((float)maths_atan2(y, x))
#define expf(x) ((float)maths_exp(x))
#define logf(x) ((float)maths_log(x))
#define powf(x, y) ((float)maths_pow(x, y))
#define hypotf(x, y) ((float)maths_hypot(x, y))
