// Hands the window's events to whatever they are for: the devices, the menus, the window itself.
#pragma once

#include "gfx/window.h"
#include "play/input/keys.h"
#include "play/input/mouse.h"
#include "play/input/pads.h"
#include "view/screens.h"

// Starts zeroed.
typedef struct {
    Keys keys;
    Mouse mouse;
    Pads pads;
} Desk;

// Returns whether there was any event.
bool desk_poll(Desk *desk, Session *session, const Window *window, Screens *screens);

// The devices' part of that: for each event, and then once a frame.
void desk_handle(Desk *desk, const SDL_Event *event, Session *session);
void desk_steer(Desk *desk, Session *session);
