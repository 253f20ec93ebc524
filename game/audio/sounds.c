#include "audio/sounds.h"

#include "audio/cries.h"
#include "base/memory.h"

#include <math.h>

enum { OVERTONES = 4, MOST_NOTES = 9 };

// MIDI's numbers.
enum { C3 = 48, C4 = 60, E4 = 64, F4 = 65, G4 = 67, A4 = 69, C5 = 72, E5 = 76, G5 = 79, A5 = 81 };
enum { C6 = 84, E6 = 88, G6 = 91, C7 = 96 };

static const float ATTACK_S = 0.004f, RELEASE_S = 0.03f, BEND_S = 0.025f;

typedef struct {
    float overtones[OVERTONES];
    float fade; // over its length, a note falls to e^-fade; its overtones fall sooner
    float bend; // it starts this share off its pitch
} Timbre;

static const Timbre BUBBLE = {{1, 0.15f}, 4, -0.4f}, DRUM = {{1, 0.5f, 0.3f, 0.2f}, 5, 1.2f},
                    MALLET = {{1, 0.1f, 0, 0.3f}, 4, 0},
                    HORN = {{1, 0.6f, 0.4f, 0.2f}, 1.3f, -0.03f}, BEEP = {{1, 0, 0.2f}, 1, 0},
                    BELL = {{1, 0.8f, 0.35f}, 2, 0};

typedef struct {
    int pitch;
    float at_s, length_s;
} Note;

typedef struct {
    const Timbre *timbre;
    float peak;
    Note notes[MOST_NOTES];
} Tune;

// clang-format off
static const Tune TUNES[] = {
    [SOUND_THUD] = {&DRUM, 0.6f, {{C3, 0, 0.2f}}},
    [SOUND_MILESTONE] = {&MALLET, 0.55f, {{G5, 0, 0.3f}, {C6, 0.07f, 0.3f}, {E6, 0.14f, 0.3f},
                                          {G6, 0.21f, 0.6f}}},
    [SOUND_WON] = {&HORN, 0.8f, {{G4, 0, 0.14f}, {C5, 0.14f, 0.14f}, {E5, 0.28f, 0.14f},
                                 {A5, 0.42f, 0.26f}, {G5, 0.7f, 0.14f}, {C6, 0.84f, 1.1f},
                                 {G5, 0.84f, 1.1f}, {E5, 0.84f, 1.1f}, {C4, 0.84f, 1.1f}}},
    [SOUND_TIME_UP] = {&MALLET, 0.7f, {{A5, 0, 0.5f}, {F4, 0, 0.6f}, {G5, 0.2f, 0.5f},
                                       {E5, 0.4f, 0.5f}, {G5, 0.6f, 0.5f}, {C6, 0.85f, 1.3f},
                                       {E5, 0.85f, 1.3f}, {G4, 0.85f, 1.3f}, {C4, 0.85f, 1.3f}}},
    [SOUND_COUNT_DOWN] = {&BEEP, 0.45f, {{G5, 0, 0.14f}}},
    [SOUND_GO] = {&BEEP, 0.55f, {{C6, 0, 0.45f}, {G5, 0, 0.45f}}},
    [SOUND_ALTAR] = {&BELL, 0.5f, {{A4, 0, 0.9f}, {E5, 0.09f, 0.9f}, {A5, 0.18f, 1.1f}}},
    [SOUND_CRUMBLE] = {&DRUM, 0.65f, {{C3 + 7, 0, 0.15f}, {C3, 0.06f, 0.2f}, {C3 + 4, 0.15f, 0.15f},
                                      {C3 - 3, 0.22f, 0.35f}}},
    [SOUND_CAUGHT] = {&BUBBLE, 0.55f, {{G5, 0, 0.14f}, {E5, 0.1f, 0.14f}, {C5, 0.2f, 0.3f}}},
    // From 1 to 4 kHz: above most of a crowd's noise, and where ears and small speakers do best.
    [SOUND_CALL] = {&BELL, 0.9f, {{C6, 0, 0.3f}, {G6, 0.17f, 0.3f}, {E6, 0.34f, 0.45f},
                                  {C6, 0.8f, 0.3f}, {G6, 0.97f, 0.3f}, {C7, 1.14f, 0.8f}}},
};
// clang-format on

static Tune pop(int step) {
    static const int SCALE[] = {0, 2, 4, 7, 9};
    int pitch = C4 + 12 * (step / COUNT_OF(SCALE)) + SCALE[step % COUNT_OF(SCALE)];
    float height = (float)step / SOUND_POP_STEPS;
    return (Tune){&BUBBLE, 0.5f - 0.25f * height, {{pitch, 0, 0.2f - 0.1f * height}}};
}

static int samples_in(float seconds) {
    return (int)(seconds * SOUND_RATE_HZ);
}

float sounds_hz(int pitch) {
    return 440 * exp2f((float)(pitch - A4) / 12);
}

static void add_note(float *values, const Timbre *timbre, Note note) {
    float hz = sounds_hz(note.pitch), turns = 0;
    int count = samples_in(note.length_s);
    for (int i = 0; i < count; i++) {
        float at_s = (float)i / SOUND_RATE_HZ, fading = expf(-timbre->fade * at_s / note.length_s);
        float level = fading * fminf(fminf(at_s / ATTACK_S, (note.length_s - at_s) / RELEASE_S), 1);
        turns += hz * (1 + timbre->bend * expf(-at_s / BEND_S)) / SOUND_RATE_HZ;
        turns -= floorf(turns);
        for (int overtone = 0; overtone < OVERTONES; overtone++) {
            values[i] += level * timbre->overtones[overtone] *
                         sinf(2 * (float)M_PI * turns * (float)(overtone + 1));
            level *= 0.5f + 0.5f * fading;
        }
    }
}

void sounds_scale(Samples samples, float peak) {
    float highest = 0;
    for (int i = 0; i < samples.count; i++)
        highest = fmaxf(highest, fabsf(samples.values[i]));
    for (int i = 0; i < samples.count; i++)
        samples.values[i] *= peak / highest;
}

Samples sounds_make(Sound sound) {
    if (sound >= SOUND_FIRST_CRY && sound < SOUND_LOWEST_POP)
        return cries_make((int)sound - SOUND_FIRST_CRY);
    Tune tune = sound < SOUND_LOWEST_POP ? TUNES[sound] : pop((int)sound - SOUND_LOWEST_POP);
    Samples samples = {0};
    for (const Note *note = tune.notes; note < tune.notes + MOST_NOTES; note++) {
        int end = samples_in(note->at_s) + samples_in(note->length_s);
        samples.count = end > samples.count ? end : samples.count;
    }
    samples.values = memory_zeroed((size_t)samples.count, sizeof(float));
    for (const Note *note = tune.notes; note < tune.notes + MOST_NOTES; note++)
        add_note(samples.values + samples_in(note->at_s), tune.timbre, *note);
    sounds_scale(samples, tune.peak);
    return samples;
}
