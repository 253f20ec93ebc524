// The levels' tunes, an eighth note at a time. Pitches are MIDI's numbers.
#pragma once

#include <stdbool.h>

// A tune starts with its lead, its bass and a shaker. These join as the ball grows.
typedef enum {
    SCORE_CHORDS,
    SCORE_DRUM,
    SCORE_ARPEGGIO,
    SCORE_HARMONY,
    SCORE_ADDED_PARTS
} ScorePart;

enum { SCORE_REST = 0, SCORE_CHORD_NOTES = 3 };

typedef struct {
    int lead, bass, chord[SCORE_CHORD_NOTES], arpeggio, harmony;
    bool drum;
} ScoreStep;

typedef struct {
    float steps_a_s, swing; // the off beat comes this share of a step late
    float lead_decay_s, lead_edge;
} ScoreStyle;

// `tune` is one of a level's. Each repeats without end.
ScoreStep score_step(int tune, int step, int added_parts);

ScoreStyle score_style(int tune);
