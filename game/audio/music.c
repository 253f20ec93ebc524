#include "audio/music.h"

#include "audio/effects.h"
#include "core/memory.h"

#include <math.h>
#include <string.h>

enum { STEPS_A_BAR = 8, BARS_A_PHRASE = 4, C3 = 48, C4 = 60, C5 = 72 };

// In C major, like the pops. A chord is its root's degree, and so is a note of the melody; a and b
// are the two notes below 1, and a dot is a rest.
typedef struct {
    const char *chords, *melody;
} MusicPhrase;

// clang-format off
static const MusicPhrase OPENING = {"1645", "3.35.31." "a.13.1a." "4.46.541" "2..b2.5."},
                    ANSWER = {"1651", "3.35.36." "8.65.3.1" "2.32.ab." "1...1..."},
                    BRIDGE = {"4536", "6..64.6." "5..52.5." "3.5.7.5." "6..3.1a."},
                    TURN = {"2255", "2.42.46." "6.54.2.4" "5.5..432" "b.2.5..."},
                    BREATH = {"1645", "........" ".....3.1" "........" ".....b.2"};
// clang-format on

static const MusicPhrase *const FORM[] = {&OPENING, &ANSWER, &OPENING, &ANSWER, &BRIDGE, &TURN,
                                          &OPENING, &ANSWER, &BREATH,  &BREATH, &BRIDGE, &TURN};

// Degree 0 is C.
static int semitones(int degree) {
    static const int SCALE[] = {0, 2, 4, 5, 7, 9, 11};
    return SCALE[(degree + 7) % 7] + 12 * ((degree + 7) / 7 - 1);
}

ScoreStep score_step(int step) {
    static const char DEGREES[] = "ab12345678";
    int place = step % (STEPS_A_BAR * BARS_A_PHRASE), beat = step % STEPS_A_BAR;
    const MusicPhrase *phrase = FORM[step / (STEPS_A_BAR * BARS_A_PHRASE) % COUNT_OF(FORM)];
    int root = phrase->chords[place / STEPS_A_BAR] - '1';
    const char *note = strchr(DEGREES, phrase->melody[place]);

    ScoreStep played = {.lead = note ? C5 + semitones((int)(note - DEGREES) - 2) : SCORE_REST};
    if (beat == 0 || beat == 4 || beat == 7)
        played.bass = C3 + semitones(beat == 4 ? root - 3 + 7 * (root < 3) : root);
    for (int i = 0; i < SCORE_CHORD_NOTES && beat % 4 == 2; i++)
        played.chord[i] = C4 + semitones((root + 2 * i) % 7);
    return played;
}

static const struct {
    float steps_a_s, swing; // the off beat comes this share of a step late
    float fade_s, onset_s, shaker_s;
    float music_gain, rumble_gain, silent;
} TUNING = {.steps_a_s = 4.2f,
            .swing = 0.16f,
            .fade_s = 0.15f,
            .onset_s = 0.003f,
            .shaker_s = 0.025f,
            .music_gain = 0.3f,
            .rumble_gain = 0.09f,
            .silent = 1e-4f};

typedef struct {
    float level, decay_s, edge;
} Instrument;

static const Instrument LEAD = {0.5f, 0.22f, 0.45f}, BASS = {0.5f, 0.2f, 0.3f},
                        CHORD = {0.12f, 0.07f, 0.2f};

static float each_sample(float seconds) {
    return 1 / (seconds * SOUND_RATE_HZ);
}

// The oldest note has died away by the time that its place is needed.
static void strike(Band *band, const Instrument *instrument, int pitch) {
    if (pitch == SCORE_REST)
        return;
    band->notes[band->next_note] = (BandNote){.turns_a_sample = sounds_hz(pitch) / SOUND_RATE_HZ,
                                              .level = instrument->level,
                                              .decay = 1 - each_sample(instrument->decay_s),
                                              .edge = instrument->edge};
    band->next_note = (band->next_note + 1) % BAND_MOST_NOTES;
}

static void keep_time(Band *band) {
    int step = band->next_step;
    band->steps += band->eased.pace * TUNING.steps_a_s / SOUND_RATE_HZ;
    if (band->steps < step + (step % 2 ? TUNING.swing : 0))
        return;
    ScoreStep played = score_step(band->next_step++);
    strike(band, &LEAD, played.lead);
    strike(band, &BASS, played.bass);
    for (int i = 0; i < SCORE_CHORD_NOTES; i++)
        strike(band, &CHORD, played.chord[i]);
    band->shaker = step % 2 ? 0.05f : 0.025f;
}

static float sound_note(BandNote *note) {
    if (note->level < TUNING.silent)
        return 0;
    note->turns += note->turns_a_sample;
    note->turns -= floorf(note->turns);
    note->level *= note->decay;
    note->edge *= note->decay;
    note->onset = fminf(note->onset + each_sample(TUNING.onset_s), 1);
    float wave = sinf(2 * (float)M_PI * note->turns), third = wave * (3 - 4 * wave * wave);
    return note->onset * note->level * (wave + note->edge * third);
}

static float sound_music(Band *band, float noise) {
    keep_time(band);
    float value = band->shaker * (noise - band->last_noise);
    band->last_noise = noise;
    band->shaker *= 1 - each_sample(TUNING.shaker_s);
    for (int i = 0; i < BAND_MOST_NOTES; i++)
        value += sound_note(&band->notes[i]);
    return TUNING.music_gain * band->eased.music * value;
}

// Noise through two low-pass filters, made as loud at any pitch.
static float sound_rumble(Band *band, float noise) {
    float share = 2 * (float)M_PI * fmaxf(band->eased.rumble_hz, 1) / SOUND_RATE_HZ;
    band->rumble[0] += share * (noise - band->rumble[0]);
    band->rumble[1] += share * (band->rumble[0] - band->rumble[1]);
    return TUNING.rumble_gain * band->eased.rumble * band->rumble[1] / sqrtf(share);
}

static void ease(float *value, float wanted) {
    *value += (wanted - *value) * each_sample(TUNING.fade_s);
    *value = wanted == 0 && *value < TUNING.silent ? 0 : *value;
}

void band_play(Band *band, Mood mood, float *values, int count) {
    for (int i = 0; i < count; i++) {
        ease(&band->eased.music, mood.music);
        ease(&band->eased.rumble, mood.rumble);
        ease(&band->eased.rumble_hz, mood.rumble_hz);
        band->eased.pace = mood.pace;
        float noise = random_between(&band->random, -1, 1);
        values[i] = sound_rumble(band, noise);
        if (band->eased.music > 0)
            values[i] += sound_music(band, noise);
        else
            band->steps = band->next_step = 0;
    }
}
