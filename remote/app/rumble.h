// Lets the game's moments be felt: in the gamepad, or else in the device's own motor.
#pragma once

#include <SDL.h>
#include <korokoro_client.h>

// Starts zeroed.
typedef struct {
    SDL_Haptic *motor;
    KorokoroMomentType playing;
    double until_s;
} Rumble;

void rumble_open(Rumble *rumble);
void rumble_close(Rumble *rumble);

// `gamepad` may be NULL.
void rumble_play(Rumble *rumble, SDL_GameController *gamepad, KorokoroMoment moment);
