// The keyboard, the mouse and gamepads, as actions and intents. They know nothing of the round or
// of what is on the screen. Keys go by position, so WASD is the same four keys on any layout.
#pragma once

#include "play/input/pads.h"

enum { DEVICES_MOST_INTENTS = 3 + PADS_MOST };

// Starts zeroed.
typedef struct {
    Pads pads;
    vec2s dragged_deg; // by the mouse, since the last reading
} Devices;

DeviceEvent devices_translate(Devices *devices, const SDL_Event *event);

// Call it once a frame, after its events. With `apart`, each half of the keyboard and each gamepad
// has an intent of its own; otherwise the halves are one, and so is the gamepad that was used last.
int devices_read(Devices *devices, bool apart, DeviceIntent intents[DEVICES_MOST_INTENTS]);
