// The game's own words and figures, in English and Japanese. A stand's big screen is English only.
#pragma once

#include "level/kind.h"

typedef struct {
    char text[48];
} ShortText;

// Gives `english` itself where there is no other.
const char *phrases_say(const char *english, bool in_japanese) __attribute__((format_arg(1)));
const char *phrases_name_of(const Kind *kind, bool in_japanese);

// "ja", "ja-JP" or a locale's "ja_JP", but not "jam".
bool phrases_is_japanese(const char *language);

// "18.4 cm", "1.25 m"
ShortText phrases_length(double metres);

// "2:05"
ShortText phrases_clock(double seconds);
