// The figures that the benchmarks give, and the two ways of printing them.
#pragma once

#include "core/memory.h"

typedef struct {
    const char *name, *unit;
    double ours, baseline;
    const char *against;                                   // what the baseline is
    double most_ratio, most_ours, least_ours, least_ratio; // the target; 0 for none
} Result;

typedef LIST(Result) Results;

void results_print_table(const Results *results);
void results_print_json(const Results *results);

// A name that lasts as long as the program.
const char *results_name(const char *format, ...) __attribute__((format(printf, 1, 2)));
