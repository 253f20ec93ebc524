#include "vary.h"

#include "platform/libc.h"
#include "round/settings.h"

#include <limits.h>

static int value_count(const char *spec) {
    int count = 1;
    for (; *spec; spec++)
        count += *spec == ',';
    return count;
}

// NAME=VALUE, with no spaces round either.
static void write_assignment(const char *spec, int index, char *text, size_t size) {
    const char *value = strchr(spec, '=') + 1;
    for (; index > 0; index--)
        value = strchr(value, ',') + 1;
    value += strspn(value, " ");
    int length = (int)strcspn(value, ",");
    while (length > 0 && value[length - 1] == ' ')
        length--;
    snprintf(text, size, "%.*s=%.*s", (int)strcspn(spec, " ="), spec, length, value);
}

int vary_seed(const char *assignment) {
    return strncasecmp(assignment, "seed=", 5) == 0 ? (int)strtol(assignment + 5, NULL, 10) : -1;
}

static bool check_assignment(const char *assignment, Error *error) {
    const char *text = strchr(assignment, '=') + 1;
    char *end, name[64];
    double value = strtod(text, &end);
    if (end == text || *end)
        return error_set(error, "\"%s\" is not a number: put commas between the values", text);
    snprintf(name, sizeof name, "%.*s", (int)(text - 1 - assignment), assignment);
    if (strcasecmp(name, "seed") != 0)
        return settings_set(&(SimSettings){0}, name, value, error);
    return (value <= INT_MAX && !text[strspn(text, "0123456789")]) ||
           error_set(error, "a seed is a whole number from 0 to %d", INT_MAX);
}

static bool check_spec(const OptionList *specs, int which, Error *error) {
    const char *spec = specs->items[which];
    size_t name_length = strcspn(spec, "=");
    if (!spec[name_length] || name_length > 40)
        return error_set(error, "write NAME=A,B,C, such as growth=1,2,4");
    for (int earlier = 0; earlier < which; earlier++) {
        if (strncasecmp(specs->items[earlier], spec, name_length + 1) == 0)
            return error_set(error, "that setting is varied twice: give all its values in one");
    }
    char assignment[sizeof(Variation){0}.assignments[0]], other[sizeof assignment];
    for (int i = 0; i < value_count(spec); i++) {
        write_assignment(spec, i, assignment, sizeof assignment);
        if (!check_assignment(assignment, error))
            return false;
        // Two rounds of one name would write one file.
        for (int earlier = 0; earlier < i; earlier++) {
            write_assignment(spec, earlier, other, sizeof other);
            if (strcmp(assignment, other) == 0)
                return error_set(error, "%s is there twice: remove one", assignment);
        }
    }
    return true;
}

int vary_count(const OptionList *specs, const Program *program) {
    double count = 1;
    for (int i = 0; i < specs->count; i++)
        count *= value_count(specs->items[i]);
    if (specs->count > VARY_MOST_SETTINGS || count > VARY_MOST_ROUNDS)
        options_refuse(program, "--vary is limited to %d settings and %d combinations: give fewer",
                       VARY_MOST_SETTINGS, VARY_MOST_ROUNDS);
    for (int i = 0; i < specs->count; i++) {
        Error error;
        if (!check_spec(specs, i, &error))
            options_refuse(program, "--vary %.100s: %s", specs->items[i], error.text);
    }
    return (int)count;
}

Variation vary_at(const OptionList *specs, int index) {
    Variation variation = {.count = specs->count};
    for (int i = specs->count - 1; i >= 0; i--) {
        int count = value_count(specs->items[i]);
        write_assignment(specs->items[i], index % count, variation.assignments[i],
                         sizeof variation.assignments[i]);
        index /= count;
    }
    char *end = variation.label;
    for (int i = 0; i < specs->count; i++) {
        size_t length = strlen(variation.assignments[i]);
        if (i > 0)
            *end++ = ',';
        end = (char *)memcpy(end, variation.assignments[i], length + 1) + length;
    }
    return variation;
}

void vary_write(JsonWriter *writer, const Variation *variation) {
    if (variation->count == 0)
        return;
    writer_begin_object(writer, "vary");
    for (int i = 0; i < variation->count; i++) {
        const char *assignment = variation->assignments[i], *equals = strchr(assignment, '=');
        writer_exact(writer, paths_format("%.*s", (int)(equals - assignment), assignment).text,
                     strtod(equals + 1, NULL));
    }
    writer_end_object(writer);
}

Path vary_path(const char *path, const char *label) {
    const char *name = paths_name(path), *dot = strrchr(name, '.');
    const char *ending = dot && dot > name ? dot : name + strlen(name);
    Path varied = paths_format("%.*s-%s%s", (int)(ending - path), path, label, ending);
    for (char *c = varied.text + (varied.text[0] ? name - path : 0); (c = strchr(c, '/'));)
        *c = '-';
    return varied;
}
