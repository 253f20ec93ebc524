#include "audio/score.h"

#include "level/mood.h"

#include <string.h>

enum { STEPS_A_BAR = 8, BARS_A_PHRASE = 4, MOST_PHRASES = 7, C3 = 48, C4 = 60, C5 = 72 };

// On the white keys, like the pops. A chord is its root's degree, and so is a note of the melody; a
// and b are the two notes below 1, and a dot is a rest.
typedef struct {
    const char *chords, *melody;
} MusicPhrase;

typedef struct {
    ScoreStyle style;
    const char *bass;         // one bar: r is the root, and f the fifth
    const char *chord, *drum; // one bar each
    const char *arpeggio;     // one bar of the chord's notes, from 0
    const char *form;         // the phrases in order, from A
    MusicPhrase phrases[MOST_PHRASES];
} Song;

// clang-format off
static const Song SONGS[TUNE_COUNT] = {
    // The desk: a music box.
    {{4.4f, 0, 0.3f, 0.1f}, "r...f...", "..x...x.", "x...x...", ".0.1.2.1", "ABABCDABEFGGCDEFABCDAB",
     {{"1515", "5.3.1.3." "2.5.7.5." "8.7.8.5." "2...5..."},
      {"1451", "5.3.1.3." "4.6.8.6." "5.4.2.b." "1...1..."},
      {"6363", "6.8.6.3." "5.7.5.3." "6.3.1.a." "b.3.5..."},
      {"4125", "4.6.8.6." "5.3.1.3." "2.4.6.4." "5.432.b."},
      {"4141", "6654.4.." "5531.1.." "6654.8.." "5...3..."},
      {"2525", "4.2.a.2." "b.2.5..." "4.2.6.4." "2.345..."},
      {"1645", "8......." "6...3..." "4...8..." "7...5..."}}},
    // The living room: a skip.
    {{4.2f, 0.16f, 0.22f, 0.45f}, "r...f..r", "..x...x.", "x..xx...", ".2.0.1.2", "ABABCDABEECDFGFGCDABAB",
     {{"1645", "3.35.31." "a.13.1a." "4.46.541" "2..b2.5."},
      {"1651", "3.35.36." "8.65.3.1" "2.32.ab." "1...1..."},
      {"4536", "6..64.6." "5..52.5." "3.5.7.5." "6..3.1a."},
      {"2255", "2.42.46." "6.54.2.4" "5.5..432" "b.2.5..."},
      {"1645", "........" ".....3.1" "........" ".....b.2"},
      {"1342", "1.13.5.." "7.75.3.." "6.68.6.4" "2.4.6..."},
      {"4451", "8.8.6.4." "6.6.4.1." "2.57.5.2" "3..1...."}}},
    // The garden: a country dance.
    {{4.8f, 0.3f, 0.16f, 0.25f}, "r.f.r.f.", ".x.x.x.x", "x...x.x.", "0...2...", "ABABCDCDEFABGGEFCDEFABAB",
     {{"1141", "135.5.65" "3.1.1..." "468.8.64" "5.3.3..."},
      {"1251", "135.5.68" "6.4.2..." "57532.b." "1.3.1..."},
      {"4155", "6.6.8.6." "5.5.8.5." "2345.5.4" "2.b.2..."},
      {"4151", "6.6.8.6." "5.3.1.3." "2.54.2b." "1.1.1..."},
      {"6425", "a.1.3.6." "6.4.1.4." "2.4.6.42" "5...2..."},
      {"6455", "6.5.3.1." "4.5.6.8." "7.65.4.2" "5.5.5..."},
      {"1415", "8.5.8.5." "....6.4." "8.5.8.5." "....5.2."}}},
    // The town: a street band.
    {{5, 0, 0.13f, 0.85f}, "r..r..f.", ".x..x..x", "x..x..x.", "2.1.0.1.", "ABABCDABEFEFGGCDEFABCDABAB",
     {{"2516", "2..4..6." "5..7.5.2" "3..5..8." "6.3.1.a."},
      {"2511", "2..4..6." "7..5.4.2" "1..3.2.1" "1....55."},
      {"4436", "8.86.4.6" "8..6...." "7.75.3.5" "6..3...."},
      {"2255", "6.64.2.4" "6..4..2." "55.5.57." "5..2..b."},
      {"6644", "a.a1.3.1" "6..5..3." "4.46.8.6" "4..1..a."},
      {"1155", "1.13.5.3" "8..7..5." "2.25.7.5" "4..3..2."},
      {"6245", "6..6...." "..4..2.." "8..8...." "..7..5.."}}},
    // The shrine: a flute on five notes.
    {{3.8f, 0.08f, 0.5f, 0.05f}, "r.....f.", "x.......", "x.....xx", "..2.0.2.", "ABABCDEFABGGCDEFCDAB",
     {{"6626", "6...5.6." "3...2.3." "2...1.2." "a......."},
      {"6156", "6...8.6." "5...3.5." "2.3.2.1." "a......."},
      {"4416", "1.a.1.2." "6...1..." "3.5.3.2." "3......."},
      {"2256", "2.3.6.5." "6...2..." "5.3.2.3." "6......."},
      {"1562", "8.65.3.." "5.32.2.." "6.53.1.." "2......."},
      {"4536", "6.8.6.5." "2.5.2..." "3.5.3.2." "a...a..."},
      {"6464", "3......." "....1.a." "6......." "....8.6."}}},
};
// clang-format on

// Degree 0 is C.
static int semitones(int degree) {
    static const int SCALE[] = {0, 2, 4, 5, 7, 9, 11};
    return SCALE[(degree + 7) % 7] + 12 * ((degree + 7) / 7 - 1);
}

// The nearest note of the chord that is a third or more below.
static int degree_under(int degree, int root) {
    int under = degree - 2;
    while ((under + 14 - root) % 7 % 2 || (under + 14 - root) % 7 > 4)
        under--;
    return under;
}

ScoreStep score_step(int tune, int step, int added_parts) {
    static const char DEGREES[] = "ab12345678";
    const Song *song = &SONGS[tune];
    int place = step % (STEPS_A_BAR * BARS_A_PHRASE), beat = step % STEPS_A_BAR;
    const MusicPhrase *phrase =
        &song->phrases[song->form[step / (STEPS_A_BAR * BARS_A_PHRASE) % (int)strlen(song->form)] -
                       'A'];
    int root = phrase->chords[place / STEPS_A_BAR] - '1';
    const char *note = strchr(DEGREES, phrase->melody[place]);
    int degree = note ? (int)(note - DEGREES) - 2 : 0;

    ScoreStep played = {.lead = note ? C5 + semitones(degree) : SCORE_REST,
                        .drum = added_parts > SCORE_DRUM && song->drum[beat] == 'x'};
    if (song->bass[beat] != '.')
        played.bass = C3 + semitones(song->bass[beat] == 'f' ? root - 3 + 7 * (root < 3) : root);
    for (int i = 0; i < SCORE_CHORD_NOTES && added_parts > SCORE_CHORDS && song->chord[beat] == 'x';
         i++)
        played.chord[i] = C4 + semitones((root + 2 * i) % 7);
    if (added_parts > SCORE_ARPEGGIO && song->arpeggio[beat] != '.')
        played.arpeggio = C5 + 12 + semitones((root + 2 * (song->arpeggio[beat] - '0')) % 7);
    if (added_parts > SCORE_HARMONY && note)
        played.harmony = C5 + semitones(degree_under(degree, root));
    return played;
}

ScoreStyle score_style(int tune) {
    return SONGS[tune].style;
}
