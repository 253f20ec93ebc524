// What the person at the remote does, as a phone's input. Tilt comes from the device's
// accelerometer or a gamepad's; keys, a left drag and a gamepad's stick stand in for it.
#pragma once

#include "wire/messages.h"

#include <SDL.h>

// Starts zeroed.
typedef struct {
    SDL_Sensor *sensor;
    SDL_GameController *gamepad;
    bool has_reading;
    float reading[3]; // the newest from either accelerometer, in the input's axes
    bool tilting;     // by a left drag
    float tilt_start[2], tilt_drag[2];
    SDL_FingerID camera_finger;
} Controls;

void controls_open(Controls *controls);
void controls_close(Controls *controls);

// Buttons and the camera finger. Returns whether the input changed.
bool controls_handle(Controls *controls, const SDL_Event *event, SDL_Window *window,
                     WireInput *input);

// Returns whether the input changed.
bool controls_read_tilt(const Controls *controls, WireInput *input);

void controls_rumble(Controls *controls, WireEvent event);
