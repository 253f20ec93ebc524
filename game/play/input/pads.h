// Gamepads, which may be plugged in and pulled out at any time.
#pragma once

#include "play/input/action.h"

#include <SDL.h>

enum { PADS_MOST = 16 };

// Starts zeroed.
typedef struct {
    SDL_JoystickID open[PADS_MOST];
    int count;
    SDL_JoystickID last_used;
    int menu_push[2]; // -1, 0 or 1: where the stick was, so that one push moves one item
} Pads;

// A machine with no way to read gamepads gives a warning, and plays without.
void pads_start(void);
DeviceEvent pads_translate(Pads *pads, const SDL_Event *event);
// One that is not open wants nothing.
Intent pads_read(SDL_JoystickID id);
