// Sound, synthesised at start. With no sound device, or after one is unplugged, every call does
// nothing, and a device is looked for again now and then.
#pragma once

#include "sim/sim.h"

typedef struct Audio Audio;

typedef enum { CUE_COUNT_DOWN, CUE_GO, CUE_CALL } AudioCue;

// Create it after the window and the gamepads, and destroy it before them: SDL counts its users.
Audio *audio_create(void);
// All of these accept NULL, which is silence.
void audio_destroy(Audio *audio);

// Call it every frame, with the first ball's events since the last. `volume` is 0..100.
void audio_follow(Audio *audio, const Sim *sim, const Event *events, int event_count, int volume);
void audio_cue(Audio *audio, AudioCue cue);
