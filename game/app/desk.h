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

void desk_poll(Desk *desk, Session *session, const Window *window, Screens *screens);
