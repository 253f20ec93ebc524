// Text as a person would read it aloud, whatever its case, accents, width or kana, and the search
// for a word in it. Private to this folder.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { READING_MOST_SIGNS = 320 };

typedef struct {
    int32_t point;
    int32_t mimics[2]; // letters that it can stand in for, as 1 does for i and l
    bool is_letter, is_digit;
    bool starts_word;
} Sign;

typedef struct {
    Sign signs[READING_MOST_SIGNS];
    int count;
} FoldedText;

typedef struct {
    const int32_t *points;
    int count;
    bool open_start, open_end; // it may begin, or end, inside a word
} Word;

// Fails on invalid UTF-8, and on more text than a reading holds.
bool reading_of(const char *text, FoldedText *reading);

// Where `word` ends if it starts at that sign, or else 0.
int reading_match(const FoldedText *reading, int start, Word word);
