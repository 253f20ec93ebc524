// The sound device. Opening and closing one can take seconds, so a thread of its own does that, and
// keeps trying while there is none. No call here waits for it, but the last.
#pragma once

#include "audio/effects.h"
#include "audio/music.h"

#include <stdbool.h>

typedef struct Speaker Speaker;

// Only one at a time, as SDL2_mixer has one device.
Speaker *speaker_create(double retry_s);
void speaker_destroy(Speaker *speaker);

bool speaker_is_open(const Speaker *speaker);
// How often it has tried to open a device.
int speaker_attempts(const Speaker *speaker);

// Both are 0..1. However much is played at once, nothing clips.
void speaker_set_gain(Speaker *speaker, float gain);
void speaker_play(Speaker *speaker, Sound sound, float loudness);

void speaker_set_mood(Speaker *speaker, Mood mood);
