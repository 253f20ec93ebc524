// A seeded generator (SplitMix64) that gives the same numbers on every machine. Not for secrets.
#pragma once

#include <stdint.h>

// Start one as `Random random = {seed};`.
typedef struct {
    uint64_t state;
} Random;

uint64_t random_next(Random *random);
float random_between(Random *random, float low, float high);
int random_below(Random *random, int count);
