// An INI file laid under the command line.
#include "base/options.h"

#include "base/ini_file.h"
#include "base/paths.h"

#include <string.h>

// Texts from the file last as long as those of the command line.
static Arena texts;

static const char *located(const Option *option, const char *file, const char *value) {
    bool is_path = option->path == OPTION_PATH ||
                   (option->path == OPTION_NAME_OR_PATH && strpbrk(value, "/."));
    if (!is_path)
        return value;
    const char *home = getenv("HOME"); // a shell would have done this for a flag
    Path path = home && strncmp(value, "~/", 2) == 0 ? paths_format("%s%s", home, value + 1)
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
    bool fine = ini_file_read(path, &texts, &entries, error);
    for (int i = 0; fine && i < entries.count; i++) {
        Error reason;
        fine = apply(program, path, &entries.items[i], given, lines, &reason) ||
               error_set(error, "%s:%d: %s", path, entries.items[i].line, reason.text);
    }
    free(lines);
    LIST_FREE(entries);
    return fine;
}
