#include "core/json/writer.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

static void write_quoted(FILE *file, const char *text) {
    fputc('"', file);
    for (const unsigned char *c = (const unsigned char *)text; *c; c++) {
        if (*c == '"' || *c == '\\')
            fprintf(file, "\\%c", *c);
        else if (*c < ' ')
            fprintf(file, "\\u%04x", *c);
        else
            fputc(*c, file);
    }
    fputc('"', file);
}

static void begin_value(JsonWriter *writer, const char *key) {
    if (writer->after_value)
        fputc(',', writer->file);
    if (key) {
        write_quoted(writer->file, key);
        fputc(':', writer->file);
    }
    writer->after_value = true;
}

static void begin_container(JsonWriter *writer, const char *key, char bracket) {
    begin_value(writer, key);
    fputc(bracket, writer->file);
    writer->depth++;
    writer->after_value = false;
}

static void end_container(JsonWriter *writer, char bracket) {
    fputc(bracket, writer->file);
    writer->after_value = --writer->depth > 0;
    if (writer->depth == 0)
        fputc('\n', writer->file);
}

void writer_begin_object(JsonWriter *writer, const char *key) {
    begin_container(writer, key, '{');
}

void writer_end_object(JsonWriter *writer) {
    end_container(writer, '}');
}

void writer_begin_list(JsonWriter *writer, const char *key) {
    begin_container(writer, key, '[');
}

void writer_end_list(JsonWriter *writer) {
    end_container(writer, ']');
}

void writer_number(JsonWriter *writer, const char *key, double value) {
    begin_value(writer, key);
    if (!isfinite(value)) {
        fputs("null", writer->file);
        return;
    }
    char digits[400];
    int length = snprintf(digits, sizeof digits, "%.6f", value);
    while (digits[length - 1] == '0')
        length--;
    digits[digits[length - 1] == '.' ? length - 1 : length] = '\0';
    fputs(strcmp(digits, "-0") == 0 ? "0" : digits, writer->file);
}

void writer_numbers(JsonWriter *writer, const char *key, const float *values, int count) {
    writer_begin_list(writer, key);
    for (int i = 0; i < count; i++)
        writer_number(writer, NULL, values[i]);
    writer_end_list(writer);
}

static void write_digits(JsonWriter *writer, const char *key, double value, int digits) {
    begin_value(writer, key);
    if (isfinite(value))
        fprintf(writer->file, "%.*g", digits, value);
    else
        fputs("null", writer->file);
}

void writer_precise(JsonWriter *writer, const char *key, double value) {
    write_digits(writer, key, value, 6);
}

void writer_exact(JsonWriter *writer, const char *key, double value) {
    write_digits(writer, key, value, 15);
}

void writer_integer(JsonWriter *writer, const char *key, int64_t value) {
    begin_value(writer, key);
    fprintf(writer->file, "%" PRId64, value);
}

void writer_boolean(JsonWriter *writer, const char *key, bool value) {
    begin_value(writer, key);
    fputs(value ? "true" : "false", writer->file);
}

void writer_text(JsonWriter *writer, const char *key, const char *text) {
    begin_value(writer, key);
    if (text)
        write_quoted(writer->file, text);
    else
        fputs("null", writer->file);
}

void writer_percentiles(JsonWriter *writer, const char *key, const Histogram *histogram) {
    writer_begin_object(writer, key);
    writer_number(writer, "p50", histogram_percentile(histogram, 50));
    writer_number(writer, "p99", histogram_percentile(histogram, 99));
    writer_number(writer, "max", histogram->max);
    writer_end_object(writer);
}
