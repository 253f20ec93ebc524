// Hands the window's events to whatever they are for: the devices, the menus, the window itself.
#pragma once

#include "devices/keys.h"
#include "devices/mouse.h"
#include "devices/pads.h"
#include "screens/screens.h"
#include "window/window.h"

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
