#include "core/histogram.h"

#include <math.h>

static const double SMALLEST = 0.001, BUCKET_RATIO = 1.01;

void histogram_add(Histogram *histogram, double value) {
    double bucket = log(fmax(value, SMALLEST) / SMALLEST) / log(BUCKET_RATIO);
    histogram->buckets[(int)fmin(bucket, HISTOGRAM_BUCKETS - 1)]++;
    histogram->count++;
    histogram->max = fmax(histogram->max, value);
}

double histogram_percentile(const Histogram *histogram, double percent) {
    double rank = fmax(1, ceil((double)histogram->count * percent / 100)), seen = 0;
    for (int bucket = 0; bucket < HISTOGRAM_BUCKETS; bucket++) {
        seen += histogram->buckets[bucket];
        if (seen >= rank)
            return fmin(SMALLEST * pow(BUCKET_RATIO, bucket + 0.5), histogram->max);
    }
    return 0;
}
