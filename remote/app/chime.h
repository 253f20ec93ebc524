// The sound of being called.
#pragma once

#include <SDL.h>

// Starts zeroed.
typedef struct {
    SDL_AudioDeviceID device;
} Chime;

// Opens the sound device if need be, so a remote that is never called leaves it alone. With none,
// it is silent.
void chime_play(Chime *chime);
void chime_close(Chime *chime);
