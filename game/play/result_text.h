// A round's goal and how it ended, in words, for the phones and the window alike.
#pragma once

#include "i18n/figures.h"
#include "i18n/i18n.h"
#include "play/session.h"

typedef struct {
    char text[160];
} Words;

Words outcome_goal(const Sim *sim, Language language);
// As the round is scored: "31.0 cm", "0:48", "× 23", "Cow" or "± 2.5%".
ShortText outcome_score(const Sim *sim, double score, Language language);

// What one, two or three stars need.
ShortText outcome_score_for(const Sim *sim, int stars, Language language);

bool outcome_has_stars(const Sim *sim);

// A ball's, with a space before its unit. It is a question mark while a mission hides it.
ShortText outcome_size(const Sim *sim, const Ball *ball);

// Their name at a stand, or else "Player 2" or "Bot".
Words outcome_player(const Session *session, int place, Language language);
// "2nd"
const char *outcome_rank(const Sim *sim, int place, Language language);
// For the player in that place, or with NO_PLACE for everyone.
Words outcome_headline(const Session *session, int place, Language language);
// Stars, their rank in a party, the party's total, the time and a new best: one a line, and no
// names.
Words outcome_summary(const Session *session, int place, Language language);
void outcome_add_line(Words *words, const char *format, ...) __attribute__((format(printf, 2, 3)));
