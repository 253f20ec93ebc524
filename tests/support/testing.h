// cmocka, with the headers that it needs before it and checks for real numbers and for text.
#pragma once

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#define assert_near(actual, expected, tolerance)                                                   \
    check_near((actual), (expected), (tolerance), #actual, __FILE__, __LINE__)

static inline void check_near(double actual, double expected, double tolerance, const char *text,
                              const char *file, int line) {
    if (fabs(actual - expected) <= tolerance)
        return;
    print_error("%s is %.9g, not %.9g within %g\n", text, actual, expected, tolerance);
    _fail(file, line);
}

#define assert_vector(actual, x_, y_, z_, tolerance)                                               \
    (assert_near((actual).x, x_, tolerance), assert_near((actual).y, y_, tolerance),               \
     assert_near((actual).z, z_, tolerance))

#define assert_contains(text, part) check_contains((text), (part), __FILE__, __LINE__)

static inline void check_contains(const char *text, const char *part, const char *file, int line) {
    if (strstr(text, part))
        return;
    print_error("expected: %s\n      in: %s\n", part, text);
    _fail(file, line);
}

// Unlike cmocka's own checks, this tells the static analyser that a failure does not return.
#define require(condition, ...)                                                                    \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            fail_msg(__VA_ARGS__);                                                                 \
            __builtin_trap();                                                                      \
        }                                                                                          \
    } while (0)
