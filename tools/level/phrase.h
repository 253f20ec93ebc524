// Short texts by value, for building sentences.
#pragma once

#include "level/kind.h"

typedef struct {
    char text[768];
} Phrase;

// Control characters are replaced, since names come from a level file. A text that is too long is
// cut between characters.
Phrase phrase(const char *format, ...) __attribute__((format(printf, 1, 2)));

// Adds `more`, with `joint` before it unless either side is empty.
void phrase_join(Phrase *whole, const char *joint, Phrase more);

// As a line on standard output, unless it is empty.
void phrase_print(const char *heading, Phrase line);

// "matchbox" or "matchboxes", as it stands inside a sentence.
Phrase phrase_noun(const Kind *kind, int count);

// "41.5 s" or "3 min 05 s".
Phrase phrase_time(double seconds);

// "[1.5, 0, -2]", to the millimetre.
Phrase phrase_place(vec3s at);

// "12.5 mm", "34.25 cm" or "1.204 m".
Phrase phrase_length(double metres);

// "12 × 3.5 × 40 cm"
Phrase phrase_size(vec3s size);

// "14.1 ml", "2.5 L" or "1.2 m³".
Phrase phrase_volume(double volume_m3);
