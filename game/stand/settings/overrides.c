// Each change is saved beside the value that it overrode, which tells a later run whether the flag
// or the INI file has been edited since.
#include "stand/settings/settings.h"

#include "core/file.h"
#include "core/hex.h"
#include "core/ini_file.h"
#include "core/log.h"
#include "core/saved_file.h"
#include "platform/libc.h"
#include "platform/paths.h"

#include <string.h>

enum { MOST_VALUE_BYTES = 4000 };

typedef struct {
    const char *given;   // by a flag, the INI file or the default
    const char *changed; // NULL where it is not
} OverrideRow;

struct Overrides {
    StandSettings *rules, given;
    Option options[OPTIONS_MOST];
    OverrideRow settings[OPTIONS_MOST];
    int count;
    Arena texts;
    Path path;
    bool file_is_unread; // so it is not ours to overwrite
    Error warning;
};

static const char *text_of(Overrides *overrides, const Option *option) {
    if (option->text)
        return arena_text(&overrides->texts, *option->text ? *option->text : "");
    double value = option->integer ? *option->integer : *option->number;
    char text[32];
    snprintf(text, sizeof text, "%.15g", value);
    if (strtod(text, NULL) != value)
        snprintf(text, sizeof text, "%.17g", value);
    return arena_text(&overrides->texts, text);
}

// An empty value clears a text.
static bool set(const Option *option, const char *value, Error *error) {
    if (!option->text || *value)
        return options_set(option, value, error);
    *option->text = NULL;
    return true;
}

// There is always a level, so no change may clear it.
static bool set_changed(const Option *option, const char *value, Error *error) {
    if (!*value && option->path == OPTION_NAME_OR_PATH)
        return error_set(error, "%s is empty: name one, or delete the line", option->name);
    return set(option, value, error);
}

// Bytes are written as %XX where an INI file could not hold them, or might read them as its own.
static void write_section(Overrides *overrides, FILE *out, bool changed) {
    fprintf(out, "\n[%s]\n", changed ? "changed" : "overrode");
    for (int i = 0; i < overrides->count; i++) {
        OverrideRow setting = overrides->settings[i];
        if (!setting.changed)
            continue;
        fprintf(out, "%s = \"", overrides->options[i].name);
        for (const char *c = changed ? setting.changed : setting.given; *c; c++) {
            if (*c >= ' ' && *c <= '~' && *c != '"' && *c != '%')
                fputc(*c, out);
            else
                fprintf(out, "%%%02X", (unsigned char)*c);
        }
        fputs("\"\n", out);
    }
}

static const char *unescaped(Overrides *overrides, const char *value) {
    char *text = arena_text(&overrides->texts, value), *to = text;
    while (*value)
        *to++ = hex_next_unescaped(&value);
    *to = '\0';
    return text;
}

static void warn(Overrides *overrides, const Error *error, const char *consequence) {
    error_set(&overrides->warning, "%s; %s", error->text, consequence);
    log_warning("%s", overrides->warning.text);
}

static void save(Overrides *overrides) {
    const char *path = overrides->path.text;
    if (overrides->file_is_unread && file_exists(path))
        return;
    overrides->file_is_unread = false;
    FileData file = {0};
    FILE *out = open_memstream(&file.bytes, &file.size);
    if (out) {
        fprintf(out,
                "# Changes made on the operator's page. Delete this file to take them all back.\n"
                "format = %d\n",
                INI_FILE_FORMAT);
        write_section(overrides, out, true);
        write_section(overrides, out, false);
    }
    overrides->warning.text[0] = '\0';
    if (out && fclose(out) == 0)
        saves_write(path, file.bytes, file.size, &(Error){""});
    free(file.bytes);
}

static bool take_entry(Overrides *overrides, const IniEntry *entry, OverrideRow *saved,
                       Error *error) {
    const Option *option = options_find(overrides->options, overrides->count, entry->key, error);
    if (!option)
        return false;
    OverrideRow *setting = &saved[option - overrides->options];
    bool is_change = strcmp(entry->section, "changed") == 0;
    const char **value = is_change ? &setting->changed : &setting->given;
    if (!entry->value || *value || (!is_change && strcmp(entry->section, "overrode") != 0))
        return error_set(error, "%s belongs once under [changed] and once under [overrode]",
                         entry->key);
    *value = unescaped(overrides, entry->value);
    return !is_change || set_changed(option, *value, error);
}

// Sets the rules as it goes, to check the values.
static bool read_saved(Overrides *overrides, OverrideRow *saved, Error *error) {
    const char *path = overrides->path.text;
    if (!file_is_regular(path))
        return error_set(error, "%s: this is not a file", path);
    IniEntries entries = {0};
    bool fine = ini_file_read(path, &overrides->texts, &entries, error);
    for (int i = 0; fine && i < entries.count; i++) {
        Error reason;
        fine = take_entry(overrides, &entries.items[i], saved, &reason) ||
               error_set(error, "%s:%d: %s", path, entries.items[i].line, reason.text);
    }
    LIST_FREE(entries);
    for (int i = 0; fine && i < overrides->count; i++)
        fine = !saved[i].changed == !saved[i].given ||
               error_set(error, "%s: a line for %s is missing", path, overrides->options[i].name);
    return fine;
}

static void load(Overrides *overrides) {
    OverrideRow saved[OPTIONS_MOST] = {0};
    Error error;
    overrides->file_is_unread = !read_saved(overrides, saved, &error);
    *overrides->rules = overrides->given;
    if (overrides->file_is_unread) {
        warn(overrides, &error,
             "the file is left alone, and changes on the operator's page are not "
             "saved until it is moved away");
        return;
    }
    bool dropped_any = false;
    for (int i = 0; i < overrides->count; i++) {
        if (!saved[i].changed)
            continue;
        if (strcmp(saved[i].given, overrides->settings[i].given) == 0) {
            overrides->settings[i].changed = saved[i].changed;
            set(&overrides->options[i], saved[i].changed, &error);
        } else {
            log_line("%s has been set anew, so the change on the operator's page is dropped",
                     overrides->options[i].name);
            dropped_any = true;
        }
    }
    if (dropped_any) // or they would come back with the old flag
        save(overrides);
}

Overrides *overrides_open(StandSettings *rules, const char *data_folder) {
    Overrides *overrides = memory_zeroed(1, sizeof *overrides);
    overrides->rules = rules;
    overrides->given = *rules;
    overrides->path = paths_format("%s/amendments.ini", data_folder);
    const Option options[] = {STAND_SETTINGS_OPTIONS(*rules)};
    overrides->count = COUNT_OF(options);
    for (int i = 0; i < overrides->count; i++) {
        overrides->options[i] = options[i];
        overrides->settings[i].given = text_of(overrides, &options[i]);
    }
    if (file_exists(overrides->path.text))
        load(overrides);
    return overrides;
}

void overrides_close(Overrides *overrides) {
    if (!overrides)
        return;
    *overrides->rules = overrides->given;
    arena_destroy(&overrides->texts);
    free(overrides);
}

static bool change(Overrides *overrides, const char *name, const char *value, Error *error) {
    const Option *option = options_find(overrides->options, overrides->count, name, error);
    if (!option)
        return false;
    if (value && strlen(value) > MOST_VALUE_BYTES)
        return error_set(error, "%s is over the limit of %d bytes", name, MOST_VALUE_BYTES);
    OverrideRow *setting = &overrides->settings[option - overrides->options];
    if (value ? !set_changed(option, arena_text(&overrides->texts, value), error)
              : !set(option, setting->given, error))
        return false;
    const char *text = text_of(overrides, option);
    setting->changed = strcmp(text, setting->given) != 0 ? text : NULL;
    return true;
}

bool overrides_make(Overrides *overrides, const Override *changes, int count, Error *error) {
    StandSettings rules = *overrides->rules;
    OverrideRow settings[OPTIONS_MOST];
    memcpy(settings, overrides->settings, sizeof settings);
    for (int i = 0; i < count; i++) {
        if (change(overrides, changes[i].name, changes[i].value, error))
            continue;
        *overrides->rules = rules;
        memcpy(overrides->settings, settings, sizeof settings);
        return false;
    }
    save(overrides);
    return true;
}

bool overrides_are_saved(const Overrides *overrides, Error *error) {
    if (overrides->file_is_unread)
        return error_set(error, "%s", overrides->warning.text);
    return !saves_have_failed(overrides->path.text, error);
}

const char *overrides_warning(const Overrides *overrides) {
    return *overrides->warning.text ? overrides->warning.text : NULL;
}
