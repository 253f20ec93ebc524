// Streams compact JSON to a file without allocating, for traces and reports.
// `key` names a member of an object; pass NULL inside a list and for the outermost value.
#pragma once

#include "core/histogram.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

// Start one as `JsonWriter writer = {.file = file};`. Each outermost value ends its line.
typedef struct {
    FILE *file;
    int depth;
    bool after_value;
} JsonWriter;

void writer_begin_object(JsonWriter *writer, const char *key);
void writer_end_object(JsonWriter *writer);
void writer_begin_list(JsonWriter *writer, const char *key);
void writer_end_list(JsonWriter *writer);

// Six decimals at most. A value that is not finite is written as null.
void writer_number(JsonWriter *writer, const char *key, double value);
void writer_numbers(JsonWriter *writer, const char *key, const float *values, int count);
// Six significant digits, for what may be as small as the volume of a sweet.
void writer_precise(JsonWriter *writer, const char *key, double value);
// Fifteen, so that a number that a person typed comes back as it was.
void writer_exact(JsonWriter *writer, const char *key, double value);
void writer_integer(JsonWriter *writer, const char *key, int64_t value);
void writer_boolean(JsonWriter *writer, const char *key, bool value);
// NULL is written as null.
void writer_text(JsonWriter *writer, const char *key, const char *text);

// {"p50": ..., "p99": ..., "max": ...}
void writer_percentiles(JsonWriter *writer, const char *key, const Histogram *histogram);
