// The keyboard. Keys go by position, so WASD is the same four keys on any layout.
#pragma once

#include "play/session.h"

#include <SDL.h>

// Starts zeroed.
typedef struct {
    uint8_t presses[2]; // of its left half and its right, which in a party are two players
} Keys;

void keys_handle(Keys *keys, const SDL_Event *event, Session *session);

// Once a frame, after its events.
void keys_steer(Keys *keys, Session *session);
