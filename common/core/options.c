#include "core/options.h"

#include "core/error.h"
#include "core/ini_file.h"
#include "core/log.h"
#include "core/memory.h"
#include "core/suggest.h"
#include "platform/paths.h"

#include "core/text.h"
#include "platform/libc.h"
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

// An option's value from text, wherever the text came from.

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

// An INI file laid under the command line.

// Texts from the file last as long as those of the command line.
static Arena texts;

static const char *located(const Option *option, const char *file, const char *value) {
    bool is_path = option->path == OPTION_PATH ||
                   (option->path == OPTION_NAME_OR_PATH && strpbrk(value, "/."));
    if (!is_path)
        return value;
    // A shell would have done this for a flag.
    Path path = strncmp(value, "~/", 2) == 0 ? paths_format("%s%s", paths_home().text, value + 1)
                                             : paths_beside(file, value);
    return arena_text(&texts, path.text);
}

// A value that a flag overrides is still checked, or it would fail on the day the flag is left off.
static bool check_only(Option option, const char *value, Error *error) {
    union {
        bool flag;
        const char *text;
        int integer;
        double number;
        OptionSize size;
        OptionList list;
    } unused = {.list.count = 0};
    option.flag = option.flag ? &unused.flag : NULL;
    option.text = option.text ? &unused.text : NULL;
    option.integer = option.integer ? &unused.integer : NULL;
    option.number = option.number ? &unused.number : NULL;
    option.size = option.size ? &unused.size : NULL;
    option.list = option.list ? &unused.list : NULL;
    return options_set(&option, value, error);
}

static bool apply(const Program *program, const char *path, const IniEntry *entry,
                  const bool *given, int *lines, Error *error) {
    const Option *option = options_find(program->options, program->option_count, entry->key, error);
    if (!option)
        return false;
    ptrdiff_t row = option - program->options;
    if (option->reads_config)
        return error_set(error, "one file cannot name another: put every setting in one");
    if (lines[row] && !option->list)
        return error_set(error, "%s is already set on line %d: keep one of the two", option->name,
                         lines[row]);
    lines[row] = entry->line;
    if (!entry->value && !option->flag)
        return error_set(error, "%s needs a value: write %s = %s", option->name, option->name,
                         option->placeholder);
    const char *value = entry->value ? entry->value : "yes";
    if (!*value && (option->text || option->list))
        return true; // a blank in a form
    value = located(option, path, value);
    if (!*value && option->path)
        return error_set(error, "%s is too long for a path", option->name);
    return given[row] ? check_only(*option, value, error) : options_set(option, value, error);
}

bool options_read_file(const Program *program, const char *path, const bool *given, Error *error) {
    IniEntries entries = {0};
    int *lines = memory_zeroed((size_t)program->option_count, sizeof *lines);
    char *kept = program->config_text;
    FileData file = {0};
    bool fine = (kept && *kept) || text_read(path, INI_FILE_LIMIT_MIB, &file, error);
    if (kept && file.bytes)
        snprintf(kept, OPTIONS_CONFIG_SIZE, "%s\n", file.bytes);
    fine = fine && ini_file_parse(path, kept ? kept : file.bytes, &texts, &entries, error);
    free(file.bytes);
    for (int i = 0; fine && i < entries.count; i++) {
        Error reason;
        fine = apply(program, path, &entries.items[i], given, lines, &reason) ||
               error_set(error, "%s:%d: %s", path, entries.items[i].line, reason.text);
    }
    free(lines);
    LIST_FREE(entries);
    return fine;
}
