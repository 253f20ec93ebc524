#include "audio/music.h"

#include "audio/effects.h"
#include "audio/score.h"
#include "core/memory.h"

#include <math.h>
#include <string.h>

static const struct {
    float fade_s, onset_s, shaker_s;
    float music_gain, rumble_gain, silent;
} TUNING = {.fade_s = 0.15f,
            .onset_s = 0.003f,
            .shaker_s = 0.025f,
            .music_gain = 0.3f,
            .rumble_gain = 0.09f,
            .silent = 1e-4f};

typedef struct {
    float level, decay_s, edge;
} Instrument;

static const Instrument BASS = {0.5f, 0.2f, 0.3f}, CHORD = {0.12f, 0.07f, 0.2f},
                        ARPEGGIO = {0.11f, 0.12f, 0}, DRUM = {0.45f, 0.035f, 1};
static const float LEAD_LEVEL = 0.5f, HARMONY_LEVEL = 0.22f;
enum { DRUM_PITCH = 41 };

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
    ScoreStyle style = score_style(band->eased.tune);
    band->steps += band->eased.pace * style.steps_a_s / SOUND_RATE_HZ;
    if (band->steps < step + (step % 2 ? style.swing : 0))
        return;
    ScoreStep played = score_step(band->eased.tune, band->next_step++, band->eased.parts);
    strike(band, &(Instrument){LEAD_LEVEL, style.lead_decay_s, style.lead_edge}, played.lead);
    strike(band, &(Instrument){HARMONY_LEVEL, style.lead_decay_s, style.lead_edge}, played.harmony);
    strike(band, &ARPEGGIO, played.arpeggio);
    strike(band, &DRUM, played.drum ? DRUM_PITCH : SCORE_REST);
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
        band->eased.tune = mood.music > 0 ? mood.tune : band->eased.tune; // it fades as it was
        band->eased.parts = mood.parts;
        float noise = random_between(&band->random, -1, 1);
        values[i] = sound_rumble(band, noise);
        if (band->eased.music > 0)
            values[i] += sound_music(band, noise);
        else
            band->steps = band->next_step = 0;
    }
}
