// Everything that a player or an operator reads, by its English text. The language is passed in,
// since each phone has its own. docs/languages.md says how to add one.
#pragma once

#include <stdio.h>

// From 0 to I18N_COUNT - 1, in the order of I18N_TAGS.
typedef int Language;
enum { LANGUAGE_ENGLISH };

// The first that there is a catalogue for, or else English. It takes "ja", "ja-JP", a locale's
// "ja_JP.UTF-8", and a list of them as in an Accept-Language header.
Language i18n_language(const char *tags);
// By LC_ALL, LC_MESSAGES or LANG.
Language i18n_system_language(void);
const char *i18n_tag(Language language);
// In that language itself, for a menu.
const char *i18n_name(Language language);

// Each gives the English where there is no translation.
const char *i18n_text(const char *english, Language language) __attribute__((format_arg(1)));
const char *i18n_plural(const char *one, const char *many, long count, Language language)
    __attribute__((format_arg(1), format_arg(2)));

enum { I18N_EVERY_LANGUAGE = -1 };
// The entries of one msgctxt, as the JavaScript module that remote/web/text.js takes. Each goes by
// a hash of its English, which the page has already.
void i18n_write_module(FILE *file, const char *context, Language wanted);
