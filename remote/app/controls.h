// What the person at the remote does, as a phone's input. Tilt comes from the device's
// accelerometer or a gamepad's; keys, a left drag and a gamepad's stick stand in for it.
#pragma once

#include "thumbs.h"

// Starts zeroed.
typedef struct {
    SDL_Sensor *sensor;
    SDL_GameController *gamepad;
    bool has_reading;
    float reading[3]; // the newest from either accelerometer, in the input's axes
    bool tilting;     // by a left drag
    float tilt_start[2], tilt_drag[2];
    double looked_s; // when the gamepad's right stick last moved its finger; zero while that is up
    float look_finger[2];
    Thumbs thumbs;
} Controls;

void controls_open(Controls *controls);
void controls_close(Controls *controls);

// Buttons, fingers and the mouse.
void controls_handle(Controls *controls, const SDL_Event *event, const Layout *layout,
                     const KorokoroStatus *status, KorokoroClient *client);

// What is held: tilt and sticks.
void controls_read(Controls *controls, KorokoroClient *client);
