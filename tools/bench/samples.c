#include "samples.h"

#include "platform/clock.h"

#include <stdlib.h>
#include <time.h>

void samples_add(Measurements *samples, double value) {
    if (samples->count < SAMPLES_MOST)
        samples->values[samples->count++] = value;
}

static int ascending(const void *left, const void *right) {
    const double *a = left, *b = right;
    return (*a > *b) - (*a < *b);
}

double samples_median(const Measurements *samples) {
    Measurements sorted = *samples;
    qsort(sorted.values, (size_t)sorted.count, sizeof(double), ascending);
    return (sorted.values[(sorted.count - 1) / 2] + sorted.values[sorted.count / 2]) / 2;
}

double samples_clock_us(void) {
    return clock_thread_seconds() * 1e6;
}
