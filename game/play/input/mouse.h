// The mouse in a round: a drag turns the camera, and the right button also rolls forward, so that
// the mouse alone can play.
#pragma once

#include "play/session.h"

#include <SDL.h>

// Starts zeroed.
typedef struct {
    Intent intent;
} Mouse;

void mouse_handle(Mouse *mouse, const SDL_Event *event, const Session *session);

// Once a frame, after its events.
void mouse_steer(Mouse *mouse, Session *session);
