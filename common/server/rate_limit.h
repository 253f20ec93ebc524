// A rate limit: so many a second, and a burst saved up from quiet times.
#pragma once

#include <math.h>
#include <stdbool.h>

typedef struct {
    double per_s, burst;
} Rate;

// Starts zeroed, which is full.
typedef struct {
    double used, at_s;
} RateLimit;

// Packets, requests, socket messages or reads, on one connection. A phone needs about a hundred.
#define CONNECTION_RATE ((Rate){.per_s = 1000, .burst = 2000})

static inline bool rate_limit_take(RateLimit *allowance, Rate rate, double now_s) {
    allowance->used = fmax(allowance->used - (now_s - allowance->at_s) * rate.per_s, 0);
    allowance->at_s = now_s;
    if (allowance->used + 1 > rate.burst)
        return false;
    allowance->used++;
    return true;
}
