#include "core/suggest.h"

#include <ctype.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

enum { LONGEST_WORD = 64 };

static bool same_letter(char a, char b) {
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

static int smaller(int a, int b) {
    return a < b ? a : b;
}

// Insertions, deletions, replacements and swaps of neighbours each cost one.
static int edit_distance(const char *a, int a_length, const char *b, int b_length) {
    int cost[LONGEST_WORD + 1][LONGEST_WORD + 1] = {{0}};
    for (int i = 0; i <= a_length; i++) {
        for (int j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            int best = smaller(cost[i - 1][j], cost[i][j - 1]) + 1;
            best = smaller(best, cost[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) &&
                same_letter(a[i - 2], b[j - 1]))
                best = smaller(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = best;
        }
    }
    return cost[a_length][b_length];
}

void suggest_consider(Suggestion *suggestion, const char *known) {
    int typed_length = (int)strnlen(suggestion->typed, LONGEST_WORD);
    int distance =
        edit_distance(suggestion->typed, typed_length, known, (int)strnlen(known, LONGEST_WORD));
    bool close = distance <= 1 + typed_length / 4;
    if (close && (!suggestion->best || distance < suggestion->best_distance)) {
        suggestion->best = known;
        suggestion->best_distance = distance;
    }
}

const char *suggest_phrase(Suggestion *suggestion, const char *otherwise) {
    if (!suggestion->best)
        return otherwise;
    snprintf(suggestion->phrase, sizeof suggestion->phrase, " (did you mean \"%s\"?)",
             suggestion->best);
    return suggestion->phrase;
}
