// Gamepads, which may be plugged in and pulled out at any time.
#pragma once

#include "play/session.h"

#include <SDL.h>

enum { PADS_MOST = 16 };

typedef struct {
    SDL_JoystickID id;
    uint8_t presses;
} Pad;

// Starts zeroed.
typedef struct {
    Pad open[PADS_MOST];
    int count;
    SDL_JoystickID last_used;
    int menu_push[2]; // -1, 0 or 1: where the stick was, so that one push moves one item
} Pads;

// A machine with no way to read gamepads gives a warning, and plays without.
void pads_start(void);

void pads_handle(Pads *pads, const SDL_Event *event, Session *session);

// Once a frame, after its events.
void pads_steer(Pads *pads, Session *session);
