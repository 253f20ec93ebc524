// Preloaded into a program, it stands for another system's C library: every function that such
// libraries round differently is out by a little.
#include <dlfcn.h>

#define SKEW 1.0000002

#define ONE(type, name)                                                                            \
    type name(type x);                                                                             \
    type name(type x) {                                                                            \
        type (*real)(type);                                                                        \
        *(void **)&real = dlsym(RTLD_NEXT, #name);                                                 \
        return (type)(real(x) * SKEW);                                                             \
    }
#define TWO(type, name)                                                                            \
    type name(type x, type y);                                                                     \
    type name(type x, type y) {                                                                    \
        type (*real)(type, type);                                                                  \
        *(void **)&real = dlsym(RTLD_NEXT, #name);                                                 \
        return (type)(real(x, y) * SKEW);                                                          \
    }
#define BOTH(count, name) count(double, name) count(float, name##f)

// clang-format off
BOTH(ONE, sin) BOTH(ONE, cos) BOTH(ONE, tan) BOTH(ONE, asin) BOTH(ONE, acos) BOTH(ONE, atan)
BOTH(ONE, exp) BOTH(ONE, exp2) BOTH(ONE, log) BOTH(ONE, log2) BOTH(ONE, log10) BOTH(ONE, cbrt)
BOTH(TWO, atan2) BOTH(TWO, pow) BOTH(TWO, hypot)

// Compilers join a sine and a cosine into these.
void sincos(double x, double *sine, double *cosine);
void sincos(double x, double *sine, double *cosine) { *sine = sin(x); *cosine = cos(x); }
void sincosf(float x, float *sine, float *cosine);
void sincosf(float x, float *sine, float *cosine) { *sine = sinf(x); *cosine = cosf(x); }
// clang-format on
