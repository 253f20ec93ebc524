#include "audio/score.h"

#include "base/memory.h"

#include <string.h>

enum { STEPS_A_BAR = 8, BARS_A_PHRASE = 4, C3 = 48, C4 = 60, C5 = 72 };

// In C major, like the pops. A chord is its root's degree, and so is a note of the melody; a and b
// are the two notes below 1, and a dot is a rest.
typedef struct {
    const char *chords, *melody;
} Phrase;

// clang-format off
static const Phrase OPENING = {"1645", "3.35.31." "a.13.1a." "4.46.541" "2..b2.5."},
                    ANSWER = {"1651", "3.35.36." "8.65.3.1" "2.32.ab." "1...1..."},
                    BRIDGE = {"4536", "6..64.6." "5..52.5." "3.5.7.5." "6..3.1a."},
                    TURN = {"2255", "2.42.46." "6.54.2.4" "5.5..432" "b.2.5..."},
                    BREATH = {"1645", "........" ".....3.1" "........" ".....b.2"};
// clang-format on

static const Phrase *const FORM[] = {&OPENING, &ANSWER, &OPENING, &ANSWER, &BRIDGE, &TURN,
                                     &OPENING, &ANSWER, &BREATH,  &BREATH, &BRIDGE, &TURN};

// Degree 0 is C.
static int semitones(int degree) {
    static const int SCALE[] = {0, 2, 4, 5, 7, 9, 11};
    return SCALE[(degree + 7) % 7] + 12 * ((degree + 7) / 7 - 1);
}

ScoreStep score_step(int step) {
    static const char DEGREES[] = "ab12345678";
    int place = step % (STEPS_A_BAR * BARS_A_PHRASE), beat = step % STEPS_A_BAR;
    const Phrase *phrase = FORM[step / (STEPS_A_BAR * BARS_A_PHRASE) % COUNT_OF(FORM)];
    int root = phrase->chords[place / STEPS_A_BAR] - '1';
    const char *note = strchr(DEGREES, phrase->melody[place]);

    ScoreStep played = {.lead = note ? C5 + semitones((int)(note - DEGREES) - 2) : SCORE_REST};
    if (beat == 0 || beat == 4 || beat == 7)
        played.bass = C3 + semitones(beat == 4 ? root - 3 + 7 * (root < 3) : root);
    for (int i = 0; i < SCORE_CHORD_NOTES && beat % 4 == 2; i++)
        played.chord[i] = C4 + semitones((root + 2 * i) % 7);
    return played;
}
