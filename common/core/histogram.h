// Percentiles of any number of timings, in fixed memory, to within 1%.
#pragma once

#include <stdint.h>

enum { HISTOGRAM_BUCKETS = 2400 };

// Starts zeroed. Covers 0.001 to 20,000,000 in whatever unit is added.
typedef struct {
    uint32_t buckets[HISTOGRAM_BUCKETS];
    uint64_t count;
    double max;
} Histogram;

void histogram_add(Histogram *histogram, double value);

// `percent` is 0 to 100. An empty histogram gives 0.
double histogram_percentile(const Histogram *histogram, double percent);
