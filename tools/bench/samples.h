// Repeated measurements of one thing. Take them in turn with those of its baseline, so that a busy
// spell on the machine slows both.
#pragma once

enum { SAMPLES_MOST = 32 };

// Starts zeroed.
typedef struct {
    double values[SAMPLES_MOST];
    int count;
} Measurements;

void samples_add(Measurements *samples, double value);
double samples_median(const Measurements *samples);

// The time that this thread has spent on a processor, so that waiting for one does not count.
double samples_clock_us(void);
