// Each change is saved beside the value that it overrode, which tells a later run whether the flag
// or the INI file has been edited since.
#include "house/house_rules.h"

#include "base/file.h"
#include "base/ini_file.h"
#include "base/log.h"
#include "base/paths.h"
#include "base/saves.h"

#include <ctype.h>
#include <string.h>

enum { MOST_VALUE_BYTES = 4000 };

typedef struct {
    const char *given;   // by a flag, the INI file or the default
    const char *changed; // NULL where it is not
} Setting;

struct Amendments {
    HouseRules *rules, given;
    Option options[OPTIONS_MOST];
    Setting settings[OPTIONS_MOST];
    int count;
    Arena texts;
    Path path;
    bool file_is_unread; // so it is not ours to overwrite
    Error warning;
};

static const char *text_of(Amendments *amendments, const Option *option) {
    if (option->text)
        return arena_text(&amendments->texts, *option->text ? *option->text : "");
    double value = option->integer ? *option->integer : *option->number;
    char text[32];
    snprintf(text, sizeof text, "%.15g", value);
    if (strtod(text, NULL) != value)
        snprintf(text, sizeof text, "%.17g", value);
    return arena_text(&amendments->texts, text);
}

static bool set(const Option *option, const char *value, Error *error) {
    if (!option->text || *value)
        return options_set(option, value, error);
    *option->text = NULL;
    return true;
}

// Bytes are written as %XX where an INI file could not hold them, or might read them as its own.
static void write_section(Amendments *amendments, FILE *out, bool changed) {
    fprintf(out, "\n[%s]\n", changed ? "changed" : "overrode");
    for (int i = 0; i < amendments->count; i++) {
        Setting setting = amendments->settings[i];
        if (!setting.changed)
            continue;
        fprintf(out, "%s = \"", amendments->options[i].name);
        for (const char *c = changed ? setting.changed : setting.given; *c; c++) {
            if (*c >= ' ' && *c <= '~' && *c != '"' && *c != '%')
                fputc(*c, out);
            else
                fprintf(out, "%%%02X", (unsigned char)*c);
        }
        fputs("\"\n", out);
    }
}

static const char *unescaped(Amendments *amendments, const char *value) {
    char *text = arena_text(&amendments->texts, value), *to = text;
    for (const char *c = value; *c; c++) {
        bool is_escape =
            *c == '%' && isxdigit((unsigned char)c[1]) && isxdigit((unsigned char)c[2]);
        *to++ = is_escape ? (char)strtol((char[]){c[1], c[2], 0}, NULL, 16) : *c;
        c += is_escape ? 2 : 0;
    }
    *to = '\0';
    return text;
}

static void warn(Amendments *amendments, const Error *error, const char *consequence) {
    error_set(&amendments->warning, "%s; %s", error->text, consequence);
    log_warning("%s", amendments->warning.text);
}

static void save(Amendments *amendments) {
    const char *path = amendments->path.text;
    if (amendments->file_is_unread && file_exists(path))
        return;
    amendments->file_is_unread = false;
    FileData file = {0};
    FILE *out = open_memstream(&file.bytes, &file.size);
    if (out) {
        fprintf(out,
                "# Changes made on the operator's page. Delete this file to take them all back.\n"
                "format = %d\n",
                INI_FILE_FORMAT);
        write_section(amendments, out, true);
        write_section(amendments, out, false);
    }
    amendments->warning.text[0] = '\0';
    if (out && fclose(out) == 0)
        saves_write(path, file.bytes, file.size, &(Error){""});
    free(file.bytes);
}

static bool take_entry(Amendments *amendments, const IniEntry *entry, Setting *saved,
                       Error *error) {
    const Option *option = options_find(amendments->options, amendments->count, entry->key, error);
    if (!option)
        return false;
    Setting *setting = &saved[option - amendments->options];
    bool is_change = strcmp(entry->section, "changed") == 0;
    const char **value = is_change ? &setting->changed : &setting->given;
    if (!entry->value || *value || (!is_change && strcmp(entry->section, "overrode") != 0))
        return error_set(error, "%s belongs once under [changed] and once under [overrode]",
                         entry->key);
    *value = unescaped(amendments, entry->value);
    return !is_change || set(option, *value, error);
}

// Sets the rules as it goes, to check the values.
static bool read_saved(Amendments *amendments, Setting *saved, Error *error) {
    const char *path = amendments->path.text;
    if (!file_is_regular(path))
        return error_set(error, "%s: this is not a file", path);
    IniEntries entries = {0};
    bool fine = ini_file_read(path, &amendments->texts, &entries, error);
    for (int i = 0; fine && i < entries.count; i++) {
        Error reason;
        fine = take_entry(amendments, &entries.items[i], saved, &reason) ||
               error_set(error, "%s:%d: %s", path, entries.items[i].line, reason.text);
    }
    LIST_FREE(entries);
    for (int i = 0; fine && i < amendments->count; i++)
        fine = !saved[i].changed == !saved[i].given ||
               error_set(error, "%s: a line for %s is missing", path, amendments->options[i].name);
    return fine;
}

static void load(Amendments *amendments) {
    Setting saved[OPTIONS_MOST] = {0};
    Error error;
    amendments->file_is_unread = !read_saved(amendments, saved, &error);
    *amendments->rules = amendments->given;
    if (amendments->file_is_unread) {
        warn(amendments, &error,
             "the file is left alone, and changes on the operator's page are not "
             "saved until it is moved away");
        return;
    }
    bool dropped_any = false;
    for (int i = 0; i < amendments->count; i++) {
        if (!saved[i].changed)
            continue;
        if (strcmp(saved[i].given, amendments->settings[i].given) == 0) {
            amendments->settings[i].changed = saved[i].changed;
            set(&amendments->options[i], saved[i].changed, &error);
        } else {
            log_line("%s has been set anew, so the change on the operator's page is dropped",
                     amendments->options[i].name);
            dropped_any = true;
        }
    }
    if (dropped_any) // or they would come back with the old flag
        save(amendments);
}

Amendments *amendments_open(HouseRules *rules, const char *data_folder) {
    Amendments *amendments = memory_zeroed(1, sizeof *amendments);
    amendments->rules = rules;
    amendments->given = *rules;
    amendments->path = paths_format("%s/amendments.ini", data_folder);
    const Option options[] = {HOUSE_RULES_OPTIONS(*rules)};
    amendments->count = COUNT_OF(options);
    for (int i = 0; i < amendments->count; i++) {
        amendments->options[i] = options[i];
        amendments->settings[i].given = text_of(amendments, &options[i]);
    }
    if (file_exists(amendments->path.text))
        load(amendments);
    return amendments;
}

void amendments_close(Amendments *amendments) {
    if (!amendments)
        return;
    *amendments->rules = amendments->given;
    arena_destroy(&amendments->texts);
    free(amendments);
}

static bool change(Amendments *amendments, const char *name, const char *value, Error *error) {
    const Option *option = options_find(amendments->options, amendments->count, name, error);
    if (!option)
        return false;
    if (value && strlen(value) > MOST_VALUE_BYTES)
        return error_set(error, "%s is over the limit of %d bytes", name, MOST_VALUE_BYTES);
    Setting *setting = &amendments->settings[option - amendments->options];
    if (!set(option, value ? arena_text(&amendments->texts, value) : setting->given, error))
        return false;
    const char *text = text_of(amendments, option);
    setting->changed = strcmp(text, setting->given) != 0 ? text : NULL;
    return true;
}

bool amendments_make(Amendments *amendments, const Amendment *changes, int count, Error *error) {
    HouseRules rules = *amendments->rules;
    Setting settings[OPTIONS_MOST];
    memcpy(settings, amendments->settings, sizeof settings);
    for (int i = 0; i < count; i++) {
        if (change(amendments, changes[i].name, changes[i].value, error))
            continue;
        *amendments->rules = rules;
        memcpy(amendments->settings, settings, sizeof settings);
        return false;
    }
    save(amendments);
    return true;
}

bool amendments_are_saved(const Amendments *amendments, Error *error) {
    if (amendments->file_is_unread)
        return error_set(error, "%s", amendments->warning.text);
    return !saves_have_failed(amendments->path.text, error);
}

const char *amendments_warning(const Amendments *amendments) {
    return *amendments->warning.text ? amendments->warning.text : NULL;
}
