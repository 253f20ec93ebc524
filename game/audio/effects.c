#include "audio/effects.h"

#include "core/memory.h"
#include "sim/sim.h"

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
    [SOUND_LOST] = {&HORN, 0.6f, {{G4, 0, 0.3f}, {F4, 0.3f, 0.3f}, {E4, 0.6f, 0.3f}, {C3 + 9, 0.9f, 0.9f}}},
    [SOUND_MAGNET] = {&BUBBLE, 0.6f, {{C4, 0, 0.2f}, {C5, 0.1f, 0.2f}, {G4, 0.2f, 0.2f}, {G5, 0.3f, 0.4f}}},
    [SOUND_SPRINT] = {&HORN, 0.55f, {{C5, 0, 0.07f}, {E5, 0.05f, 0.07f}, {G5, 0.1f, 0.07f}, {C6, 0.15f, 0.07f},
                                     {E6, 0.2f, 0.3f}}},
    [SOUND_PULSE] = {&BELL, 0.5f, {{E6, 0, 0.5f}, {E6, 0.35f, 0.4f}, {E5, 0.35f, 0.8f}}},
    [SOUND_CLOCK] = {&MALLET, 0.6f, {{C6, 0, 0.1f}, {G5, 0.15f, 0.1f}, {C6, 0.36f, 0.1f}, {G5, 0.66f, 0.5f}}},
    [SOUND_PRESENT] = {&BELL, 0.6f, {{E5, 0, 0.2f}, {G5, 0.12f, 0.2f}, {E5, 0.24f, 0.2f}, {C6, 0.36f, 0.9f},
                                     {E6, 0.5f, 0.8f}}},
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

static const struct {
    int gap_ticks;        // a longer one ends a streak
    int size_steps;       // from the largest thing to the smallest
    int longest, circled; // past its longest, a streak goes round its top few notes
} TUNING = {.gap_ticks = SIM_TICK_HZ, .size_steps = 7, .longest = 8, .circled = 3};

Sound streak_next_pop(Streak *streak, int tick, double size_share) {
    if (tick < streak->last_tick || tick - streak->last_tick > TUNING.gap_ticks)
        streak->length = 0;
    if (streak->length > TUNING.longest)
        streak->length -= TUNING.circled;
    streak->last_tick = tick;
    int smallness = (int)fmin(fmax(-log2(size_share), 0), TUNING.size_steps);
    return (Sound)(SOUND_LOWEST_POP + smallness + streak->length++);
}

static const float PEAK = 0.4f, HIGHEST_HZ = 7000, MOUTH_WIDTH = 0.45f, EDGE_S = 0.015f;

// Each glide has a value for the start, the middle and the end of a syllable.
typedef struct {
    int syllables;
    float syllable_s, gap_s;
    float pitch_hz[3], mouth_hz[3];
    float tremble_hz; // 0 for a steady voice
} Cry;

static const Cry CRIES[SOUND_CRIES] = {
    {2, 0.07f, 0.04f, {2300, 3100, 2700}, {2300, 3100, 2700}, 0}, // squeak
    {3, 0.06f, 0.04f, {3300, 2500, 2100}, {3300, 2500, 2100}, 0}, // chirp
    {2, 0.14f, 0.05f, {250, 270, 210}, {900, 1500, 1100}, 0},     // quack
    {3, 0.07f, 0.05f, {380, 520, 330}, {700, 1200, 800}, 0},      // cluck
    {2, 0.13f, 0.04f, {110, 130, 170}, {600, 800, 1200}, 38},     // croak
    {1, 0.5f, 0, {560, 800, 520}, {2200, 1500, 800}, 0},          // mew
    {2, 0.11f, 0.09f, {300, 420, 230}, {600, 1100, 550}, 0},      // bark
    {1, 0.55f, 0, {300, 330, 290}, {800, 1700, 1500}, 11},        // bleat
    {1, 0.75f, 0, {115, 150, 105}, {260, 560, 330}, 0},           // moo
    {1, 0.3f, 0, {280, 470, 330}, {500, 1050, 900}, 0},           // yelp
};

static float glide(const float values[3], float share) {
    return values[0] * (1 - share) * (1 - 2 * share) + values[1] * 4 * share * (1 - share) +
           values[2] * share * (2 * share - 1);
}

static void add_syllable(float *values, int count, const Cry *cry) {
    float turns = 0;
    for (int i = 0; i < count; i++) {
        float at_s = (float)i / SOUND_RATE_HZ, share = (float)i / (float)count;
        float hz = glide(cry->pitch_hz, share), mouth_hz = glide(cry->mouth_hz, share);
        turns = fmodf(turns + hz / SOUND_RATE_HZ, 1);
        for (int overtone = 1; (float)overtone * hz < HIGHEST_HZ; overtone++) {
            float off = ((float)overtone * hz / mouth_hz - 1) / MOUTH_WIDTH;
            values[i] +=
                sinf(2 * (float)M_PI * turns * (float)overtone) / (1 + off * off * off * off);
        }
        values[i] *= fminf(fminf(at_s, (cry->syllable_s - at_s) / 3) / EDGE_S, 1) *
                     (0.65f + 0.35f * cosf(2 * (float)M_PI * cry->tremble_hz * at_s));
    }
}

Samples cries_make(int index) {
    const Cry *cry = &CRIES[index];
    int length = (int)(cry->syllable_s * SOUND_RATE_HZ),
        step = length + (int)(cry->gap_s * SOUND_RATE_HZ);
    Samples samples = {.count = (cry->syllables - 1) * step + length};
    samples.values = memory_zeroed((size_t)samples.count, sizeof(float));
    for (int start = 0; start < samples.count; start += step)
        add_syllable(samples.values + start, length, cry);
    sounds_scale(samples, PEAK);
    return samples;
}
