#include "audio/cries.h"

#include "base/memory.h"

#include <math.h>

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
