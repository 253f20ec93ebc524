// Visitors' names: ready-made ones, and the rules for typed ones.
#pragma once

#include "core/random.h"
#include "i18n/i18n.h"
#include "protocol/messages.h"

enum { NAMES_MOST_CHARACTERS = 16 }; // as a person counts them

// Always valid UTF-8 on one line, with nothing invisible in it.
typedef struct {
    char text[WIRE_MAX_NAME_SIZE + 1];
} Name;

// "Sunny Otter"
Name names_invent(Random *random, Language language);

// Tidies what was typed, and checks its length. Sets `name` only where the verdict is fine.
WireNameVerdict names_tidy(const char *typed, Name *name);
// The same but for the case or the width of their letters.
bool names_are_alike(const Name *a, const Name *b);
