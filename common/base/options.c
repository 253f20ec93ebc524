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

// Returns how many further arguments the option used.
static int apply_option(const Program *program, const char *argument, const char *next,
                        bool *given) {
    if (strcmp(argument, "--help") == 0 || strcmp(argument, "-h") == 0) {
        print_help(program);
        exit(EXIT_SUCCESS);
    }
    if (strcmp(argument, "--version") == 0) {
        printf("%s %s\n", program->name, options_version());
        exit(EXIT_SUCCESS);
    }
    const Option *option = find_option(program, argument);
    given[option - program->options] = true;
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
    Error error;
    if (!options_set(option, value, &error))
        options_refuse(program, "--%s", error.text);
    return equals ? 0 : 1;
}

int options_parse(const Program *program, int argc, char **argv) {
    int count = 0;
    bool options_ended = false, given[OPTIONS_MOST] = {0};
    if (program->option_count > OPTIONS_MOST)
        abort();
    for (int i = 1; i < argc; i++) {
        if (options_ended || argv[i][0] != '-' || !argv[i][1])
            argv[++count] = argv[i];
        else if (strcmp(argv[i], "--") == 0)
            options_ended = true;
        else
            i += apply_option(program, argv[i], i + 1 < argc ? argv[i + 1] : NULL, given);
    }
    for (int i = 0; i < program->option_count; i++) {
        const Option *option = &program->options[i];
        Error error;
        if (option->reads_config && *option->text &&
            !options_read_file(program, *option->text, given, &error))
            exit(error_report(&error, EXIT_BAD_INPUT));
    }
    if (count > program->max_arguments)
        options_refuse(program, "unexpected argument \"%s\"", argv[program->max_arguments + 1]);
    if (count < program->min_arguments)
        options_refuse(program, "an argument is missing: %s %s", program->name, program->usage);
    return count;
}
