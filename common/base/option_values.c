// An option's value from text, wherever the text came from.
#include "base/options.h"

#include "base/memory.h"
#include "base/suggest.h"

#include <string.h>
#include <strings.h>

// Reads a number in the option's range that ends at one of `endings`, or with the text.
static bool read_number(const Option *option, const char **text, const char *endings,
                        double *value) {
    char *end;
    *value = option->number ? strtod(*text, &end) : (double)strtoll(*text, &end, 10);
    bool found = end != *text;
    end += *endings ? strspn(end, " ") : 0;
    bool ended = *endings ? *end && strchr(endings, *end) : !*end;
    *text = *end ? end + 1 : end;
    return found && ended && *value >= option->min && *value <= option->max;
}

static bool set_flag(const Option *option, const char *value, Error *error) {
    static const char *const answers[] = {"no", "yes", "off", "on", "false", "true", "0", "1"};
    for (int i = 0; i < COUNT_OF(answers); i++) {
        if (strcasecmp(value, answers[i]) == 0) {
            *option->flag = i % 2;
            return true;
        }
    }
    return error_set(error, "%s takes yes or no, not \"%s\"", option->name, value);
}

static bool set_text(const Option *option, const char *value, Error *error) {
    const char *wanted = option->check ? option->check(value) : NULL;
    if (wanted) // without the value, which may be a password
        return error_set(error, "%s takes %s", option->name, wanted);
    if (option->text) {
        *option->text = value;
        return true;
    }
    if (option->list->count == COUNT_OF(option->list->items))
        return error_set(error, "%s is given over %d times", option->name, option->list->count);
    option->list->items[option->list->count++] = value;
    return true;
}

bool options_set(const Option *option, const char *value, Error *error) {
    const char *rest = value;
    double first = 0, second = 0;
    if (option->flag)
        return set_flag(option, value, error);
    if (option->text || option->list)
        return set_text(option, value, error);
    if (option->size) {
        if (!read_number(option, &rest, "xX", &first) || !read_number(option, &rest, "", &second))
            return error_set(error, "%s takes WIDTHxHEIGHT, each %.10g to %.10g, not \"%s\"",
                             option->name, option->min, option->max, value);
        *option->size = (OptionSize){(int)first, (int)second};
    } else if (!read_number(option, &rest, "", &first)) {
        return error_set(error, "%s takes a %snumber from %.10g to %.10g, not \"%s\"%s",
                         option->name, option->integer ? "whole " : "", option->min, option->max,
                         value,
                         !strchr(value, ',') ? ""
                         : option->integer   ? ": leave out the comma"
                                             : ": write decimals with a point, and no comma");
    } else if (option->integer) {
        *option->integer = (int)first;
    } else if (option->number) {
        *option->number = first;
    }
    return true;
}

const Option *options_find(const Option *options, int count, const char *name, Error *error) {
    Suggestion suggestion = {.typed = name};
    for (int i = 0; i < count; i++) {
        if (strcmp(name, options[i].name) == 0)
            return &options[i];
        suggest_consider(&suggestion, options[i].name);
    }
    error_set(error, "no setting \"%.60s\"%s", name, suggest_phrase(&suggestion, ""));
    return NULL;
}
