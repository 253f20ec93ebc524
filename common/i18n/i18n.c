// The GNU gettext manual has the layout of a .mo file. libintl is not used, as it has one language
// for a whole process.
#include "i18n/i18n.h"

#include "core/hash.h"
#include "core/json/writer.h"
#include "core/memory.h"
#include "i18n/internal.h"
#include "platform/libc.h"

#include <assert.h>
#include <stdlib.h>

// Where a .mo file has its count of entries, and the offsets of its two tables.
enum { MO_COUNT = 8, MO_ORIGINALS = 12, MO_TRANSLATIONS = 16 };
static const char AFTER_CONTEXT = '\4';

// Plural forms follow each other, with a NUL between them.
typedef struct {
    const char *text;
    uint32_t size;
} Forms;

static uint32_t number_at(Language language, uint32_t offset) {
    assert(language >= 0 && language < I18N_COUNT);
    uint32_t number = 0;
    if (CATALOGUES[language].bytes)
        memcpy(&number, CATALOGUES[language].bytes + offset, sizeof number);
    return number;
}

static Forms entry_at(Language language, uint32_t table, uint32_t index) {
    uint32_t row = number_at(language, table) + 8 * index;
    return (Forms){(const char *)CATALOGUES[language].bytes + number_at(language, row + 4),
                   number_at(language, row)};
}

static Forms find(const char *english, Language language) {
    for (uint32_t low = 0, high = number_at(language, MO_COUNT); low < high;) {
        uint32_t middle = (low + high) / 2;
        int order = strcmp(english, entry_at(language, MO_ORIGINALS, middle).text);
        if (order == 0)
            return entry_at(language, MO_TRANSLATIONS, middle);
        if (order < 0)
            high = middle;
        else
            low = middle + 1;
    }
    return (Forms){0};
}

// From the header, which is the translation of "". It ends at a semicolon or with the line.
static const char *plural_rule(Language language) {
    const char *header = find("", language).text, *rule = header ? strstr(header, "plural=") : NULL;
    return rule ? rule + strlen("plural=") : "n != 1";
}

Language i18n_language(const char *tags) {
    for (const char *tag = tags; *tag; tag += strcspn(tag, ",")) {
        tag += strspn(tag, ", ");
        size_t size = strcspn(tag, "-_.,;");
        for (Language language = 0; language < I18N_COUNT; language++) {
            if (size == strlen(i18n_tag(language)) && !strncasecmp(tag, i18n_tag(language), size))
                return language;
        }
    }
    return LANGUAGE_ENGLISH;
}

Language i18n_system_language(void) {
    static const char *const NAMES[] = {"LC_ALL", "LC_MESSAGES", "LANG"};
    for (int i = 0; i < COUNT_OF(NAMES); i++) {
        const char *locale = getenv(NAMES[i]);
        if (locale && *locale)
            return i18n_language(locale);
    }
    return LANGUAGE_ENGLISH;
}

const char *i18n_tag(Language language) {
    return CATALOGUES[language].tag;
}

const char *i18n_name(Language language) {
    return i18n_text("English", language);
}

const char *i18n_text(const char *english, Language language) {
    const char *text = *english ? find(english, language).text : NULL;
    return text ? text : english;
}

const char *i18n_plural(const char *one, const char *many, long count, Language language) {
    Forms forms = *one ? find(one, language) : (Forms){0};
    if (!forms.text)
        return count == 1 ? one : many;
    const char *form = forms.text;
    for (long n = plural_evaluate(plural_rule(language), count);
         n > 0 && form + strlen(form) < forms.text + forms.size; n--)
        form += strlen(form) + 1;
    return form;
}

static void write_texts(FILE *file, const char *context, Language language) {
    JsonWriter writer = {.file = file};
    writer_begin_object(&writer, NULL);
    for (uint32_t i = 0; i < number_at(language, MO_COUNT); i++) {
        const char *key = entry_at(language, MO_ORIGINALS, i).text;
        if (strncmp(key, context, strlen(context)) != 0 || key[strlen(context)] != AFTER_CONTEXT)
            continue;
        Forms forms = entry_at(language, MO_TRANSLATIONS, i);
        const char *english = key + strlen(context) + 1;
        char id[9];
        snprintf(id, sizeof id, "%x", (uint32_t)hash_bytes(HASH_START, english, strlen(english)));
        writer_begin_list(&writer, id);
        for (const char *form = forms.text; form < forms.text + forms.size;
             form += strlen(form) + 1)
            writer_text(&writer, NULL, form);
        writer_end_list(&writer);
    }
    writer_end_object(&writer);
}

void i18n_write_module(FILE *file, const char *context, Language wanted) {
    fputs("export default {", file);
    for (Language language = 0; language < I18N_COUNT; language++) {
        if (wanted != I18N_EVERY_LANGUAGE && language != wanted && language != LANGUAGE_ENGLISH)
            continue;
        const char *rule = plural_rule(language);
        fprintf(file, "%s: {name: \"%s\", plural: (n) => Number(%.*s), texts: ", i18n_tag(language),
                i18n_name(language), (int)strcspn(rule, ";\n"), rule);
        write_texts(file, context, language);
        fputs("},", file);
    }
    fputs("};\n", file);
}
