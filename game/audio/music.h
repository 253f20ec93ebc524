// The sounds that go on and on: the tune, and the ball's rumble. They are made as they are played,
// so their pace and loudness can change with no seam.
#pragma once

#include "core/random.h"

enum { BAND_MOST_NOTES = 48 };

typedef struct {
    float music;     // 0..1; after 0, the tune starts from its top
    float pace;      // 1 is the usual tempo
    float rumble;    // 0..1
    float rumble_hz; // lower for a bigger ball
    int tune;
    int parts; // how many have been added to it
} Mood;

typedef struct {
    float turns, turns_a_sample; // of its fundamental
    float level, decay;          // the level falls by that factor each sample
    float edge;                  // the share of its overtone, which dies sooner
    float onset;                 // rises to 1, so that it starts with no click
} BandNote;

// Starts zeroed.
typedef struct {
    Mood eased;
    double steps; // eighth notes since the top
    int next_step, next_note;
    BandNote notes[BAND_MOST_NOTES];
    float shaker, last_noise, rumble[2];
    Random random;
} Band;

void band_play(Band *band, Mood mood, float *values, int count);
