// Finds the known word nearest to a mistyped one, for "did you mean".
#pragma once

// Start one as `Suggestion suggestion = {.typed = word};`.
typedef struct {
    const char *typed;
    const char *best; // NULL while nothing is close
    int best_distance;
    char phrase[160];
} Suggestion;

void suggest_consider(Suggestion *suggestion, const char *known);

// ` (did you mean "banana"?)`, or `otherwise` where nothing was close.
const char *suggest_phrase(Suggestion *suggestion, const char *otherwise);
