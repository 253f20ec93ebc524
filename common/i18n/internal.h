// The compiled catalogues, for this folder alone.
#pragma once

typedef struct {
    const char *tag;
    const unsigned char *bytes; // a gettext .mo file; NULL for English
} CompiledCatalogue;

extern const CompiledCatalogue CATALOGUES[I18N_COUNT];

// Works out a Plural-Forms expression, which is in C's syntax, for this count.
long plural_evaluate(const char *expression, long count);
