// Sound, synthesised at start. With no sound device, or after one is unplugged, every call does
// nothing, and a device is looked for again now and then.
#pragma once

#include "sim/sim.h"

typedef struct Audio Audio;

typedef enum { CUE_COUNT_DOWN, CUE_GO, CUE_CALL } AudioCue;

// Each is 0..100, and the last two are shares of the first.
typedef struct {
    int all, music, effects;
} Volumes;

// Create it after the window and the gamepads, and destroy it before them: SDL counts its users.
Audio *audio_create(void);
// All of these accept NULL, which is silence.
void audio_destroy(Audio *audio);

// Call both every frame. The events are the first ball's, since the last.
void audio_follow(Audio *audio, const Sim *sim, const Event *events, int event_count,
                  Volumes volumes);
// The tune and the rumble go on while there is a `sim`, and fade when it is NULL.
void audio_accompany(Audio *audio, const Sim *sim, Volumes volumes);
void audio_cue(Audio *audio, AudioCue cue);
