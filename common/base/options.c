#include "base/options.h"

#include "base/error.h"
#include "base/log.h"
#include "base/memory.h"
#include "base/suggest.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

const char *options_version(void) {
    return KOROKORO_VERSION;
}

void options_refuse(const Program *program, const char *format, ...) {
    char reason[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    log_line("%s: %s; see %s --help", program->name, reason, program->name);
    exit(EXIT_BAD_INPUT);
}

static void print_option(const Option *option) {
    char letter[8] = "", form[64];
    if (option->letter)
        snprintf(letter, sizeof letter, "-%c, ", option->letter);
    snprintf(form, sizeof form, "%s--%s %s", letter, option->name,
             option->placeholder ? option->placeholder : "");
    printf("  %-24s%s\n", form, option->help);
}

static void print_help(const Program *program) {
    printf("Usage: %s %s\n\n%s\n\nOptions:\n", program->name, program->usage, program->summary);
    for (int i = 0; i < program->option_count; i++)
        print_option(&program->options[i]);
    print_option(&(Option){.name = "help", .help = "show this text", .letter = 'h'});
    print_option(&(Option){.name = "version", .help = "show the version"});
}

static const Option *find_option(const Program *program, const char *argument) {
    char name[64];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(argument, "="), argument);
    Suggestion suggestion = {.typed = name + strspn(name, "-")};
    for (int i = 0; i < program->option_count; i++) {
        const Option *option = &program->options[i];
        if (name[1] == '-' ? strcmp(name + 2, option->name) == 0
                           : name[1] && name[1] == option->letter && !name[2])
            return option;
        suggest_consider(&suggestion, option->name);
    }
    if (suggestion.best)
        options_refuse(program, "no option %s (did you mean --%s?)", name, suggestion.best);
    options_refuse(program, "no option %s", name);
}

// Reads a number in the option's range that ends at one of `endings`, or with the text.
static bool read_number(const Option *option, const char **text, const char *endings,
                        double *value) {
    char *end;
    *value = option->number ? strtod(*text, &end) : (double)strtoll(*text, &end, 10);
    bool ended = *endings ? *end && strchr(endings, *end) : !*end;
    bool valid = end != *text && ended && *value >= option->min && *value <= option->max;
    *text = *end ? end + 1 : end;
    return valid;
}

static void set_value(const Program *program, const Option *option, const char *value) {
    const char *rest = value;
    double first = 0, second = 0;
    if (option->text) {
        *option->text = value;
    } else if (option->list) {
        if (option->list->count == COUNT_OF(option->list->items))
            options_refuse(program, "--%s is given over %d times", option->name,
                           option->list->count);
        option->list->items[option->list->count++] = value;
    } else if (option->size) {
        if (!read_number(option, &rest, "xX", &first) || !read_number(option, &rest, "", &second))
            options_refuse(program, "--%s takes WIDTHxHEIGHT, each %.10g to %.10g, not \"%s\"",
                           option->name, option->min, option->max, value);
        *option->size = (OptionSize){(int)first, (int)second};
    } else if (!read_number(option, &rest, "", &first)) {
        options_refuse(program, "--%s takes a %snumber from %.10g to %.10g, not \"%s\"",
                       option->name, option->integer ? "whole " : "", option->min, option->max,
                       value);
    } else if (option->integer) {
        *option->integer = (int)first;
    } else if (option->number) {
        *option->number = first;
    }
}

// Returns how many further arguments the option used.
static int apply_option(const Program *program, const char *argument, const char *next) {
    if (strcmp(argument, "--help") == 0 || strcmp(argument, "-h") == 0) {
        print_help(program);
        exit(EXIT_SUCCESS);
    }
    if (strcmp(argument, "--version") == 0) {
        printf("%s %s\n", program->name, options_version());
        exit(EXIT_SUCCESS);
    }
    const Option *option = find_option(program, argument);
    const char *equals = strchr(argument, '=');
    if (option->flag) {
        if (equals)
            options_refuse(program, "--%s takes no value", option->name);
        *option->flag = true;
        return 0;
    }
    const char *value = equals ? equals + 1 : next;
    if (!value || !*value || (!equals && strncmp(value, "--", 2) == 0))
        options_refuse(program, "--%s needs its %s", option->name, option->placeholder);
    set_value(program, option, value);
    return equals ? 0 : 1;
}

int options_parse(const Program *program, int argc, char **argv) {
    int count = 0;
    bool options_ended = false;
    for (int i = 1; i < argc; i++) {
        if (options_ended || argv[i][0] != '-' || !argv[i][1])
            argv[++count] = argv[i];
        else if (strcmp(argv[i], "--") == 0)
            options_ended = true;
        else
            i += apply_option(program, argv[i], i + 1 < argc ? argv[i + 1] : NULL);
    }
    if (count > program->max_arguments)
        options_refuse(program, "unexpected argument \"%s\"", argv[program->max_arguments + 1]);
    if (count < program->min_arguments)
        options_refuse(program, "an argument is missing: %s %s", program->name, program->usage);
    return count;
}
