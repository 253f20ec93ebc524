// The game's sounds, each synthesised from a few notes.
#pragma once

enum { SOUND_RATE_HZ = 48000, SOUND_POP_STEPS = 16, SOUND_CRIES = 10 };

typedef enum {
    SOUND_NONE,
    SOUND_THUD,
    SOUND_MILESTONE,
    SOUND_WON,
    SOUND_TIME_UP,
    SOUND_COUNT_DOWN,
    SOUND_GO,
    SOUND_CALL,
    SOUND_ALTAR,
    SOUND_CRUMBLE,
    SOUND_CAUGHT,
    SOUND_LOST,
    SOUND_MAGNET, // these five are in the order of the powers
    SOUND_SPRINT,
    SOUND_PULSE,
    SOUND_CLOCK,
    SOUND_PRESENT,
    SOUND_FIRST_CRY, // one for each Voice but the first
    SOUND_LOWEST_POP =
        SOUND_FIRST_CRY +
        SOUND_CRIES, // the rest climb a pentatonic scale, so any run of them is in tune
    SOUND_COUNT = SOUND_LOWEST_POP + SOUND_POP_STEPS
} Sound;

// One channel, within -1..1, from silence to silence.
typedef struct {
    float *values; // the caller frees them
    int count;
} Samples;

Samples sounds_make(Sound sound);

// Makes its loudest sample `peak`.
void sounds_scale(Samples samples, float peak);

// `pitch` is one of MIDI's numbers.
float sounds_hz(int pitch);

// Which pop a pickup gets: lower for a bigger thing, and rising while pickups come quickly.

// Starts zeroed.
typedef struct {
    int length, last_tick;
} Streak;

// `size_share` is the thing's volume as a share of the largest that would stick.
Sound streak_next_pop(Streak *streak, int tick, double size_share);

// Creatures' voices: a buzz that glides in pitch, through a mouth that opens and shuts.

// Numbered from 0, as Voice is from 1.
Samples cries_make(int index);
