// The game's tune, an eighth note at a time. Pitches are MIDI's numbers.
#pragma once

enum { SCORE_REST = 0, SCORE_CHORD_NOTES = 3 };

typedef struct {
    int lead, bass, chord[SCORE_CHORD_NOTES];
} ScoreStep;

// It repeats without end.
ScoreStep score_step(int step);
