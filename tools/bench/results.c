#include "results.h"

#include "core/json/writer.h"
#include <stdarg.h>

typedef struct {
    char text[32];
} ResultCell;

const char *results_name(const char *format, ...) {
    static Arena names;
    char name[64];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(name, sizeof name, format, arguments);
    va_end(arguments);
    return arena_text(&names, name);
}

static double ratio_of(const Result *result) {
    return result->ours / result->baseline;
}

static bool has_target(const Result *result) {
    return result->most_ratio > 0 || result->most_ours > 0 || result->least_ours > 0 ||
           result->least_ratio > 0;
}

static bool meets_target(const Result *result) {
    if (result->least_ratio > 0)
        return ratio_of(result) >= result->least_ratio;
    if (result->least_ours > 0)
        return result->ours >= result->least_ours;
    return result->most_ratio > 0 ? ratio_of(result) <= result->most_ratio
                                  : result->ours <= result->most_ours;
}

static ResultCell ratio_cell(double ratio) {
    ResultCell cell;
    if (ratio < 0.1)
        snprintf(cell.text, sizeof cell.text, "1/%.0f", 1 / ratio);
    else
        snprintf(cell.text, sizeof cell.text, "%.3gx", ratio);
    return cell;
}

static ResultCell target_cell(const Result *result) {
    ResultCell cell = {""};
    if (result->most_ratio > 0)
        snprintf(cell.text, sizeof cell.text, "<= %.16s", ratio_cell(result->most_ratio).text);
    else if (result->least_ratio > 0)
        snprintf(cell.text, sizeof cell.text, ">= %.16s", ratio_cell(result->least_ratio).text);
    else if (result->most_ours > 0)
        snprintf(cell.text, sizeof cell.text, "<= %.0f", result->most_ours);
    else if (result->least_ours > 0)
        snprintf(cell.text, sizeof cell.text, ">= %.0f", result->least_ours);
    return cell;
}

void results_print_table(const Results *results) {
    printf("%-28s %8s %9s %-4s %7s %8s %-6s %s\n", "name", "ours", "baseline", "unit", "ratio",
           "target", "", "the baseline is");
    LIST_EACH (result, *results) {
        const char *verdict = meets_target(result) ? "met" : "MISSED";
        printf("%-28s %8.1f %9.1f %-4s %7s %8s %-6s %s\n", result->name, result->ours,
               result->baseline, result->unit, ratio_cell(ratio_of(result)).text,
               target_cell(result).text, has_target(result) ? verdict : "", result->against);
    }
}

void results_print_json(const Results *results) {
    JsonWriter writer = {.file = stdout};
    writer_begin_list(&writer, NULL);
    LIST_EACH (result, *results) {
        writer_begin_object(&writer, NULL);
        writer_text(&writer, "name", result->name);
        writer_text(&writer, "unit", result->unit);
        writer_number(&writer, "ours", result->ours);
        writer_number(&writer, "baseline", result->baseline);
        writer_number(&writer, "ratio", ratio_of(result));
        writer_text(&writer, "against", result->against);
        if (has_target(result))
            writer_boolean(&writer, "met", meets_target(result));
        writer_end_object(&writer);
    }
    writer_end_list(&writer);
}
